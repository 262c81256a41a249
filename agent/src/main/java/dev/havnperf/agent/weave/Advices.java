package dev.havnperf.agent.weave;

import static net.bytebuddy.implementation.bytecode.assign.Assigner.Typing.DYNAMIC;

import dev.havnperf.agent.hook.Hook;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.function.BiFunction;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/**
 * The code that is copied into DuckDB's methods. On entry it asks a {@link Hook}; where that has
 * made the call, the body is skipped and the hook's result returned.
 */
final class Advices {
  private Advices() {}

  /** What tells the hook which method was called. */
  @Retention(RetentionPolicy.RUNTIME)
  @interface Callee {}

  /** The field that weaving adds, which Byte Buddy cannot look up before it is there. */
  @Retention(RetentionPolicy.RUNTIME)
  @interface HookField {}

  /** For the methods of an object that has a hook of its own. */
  static final class OwnHook {
    private OwnHook() {}

    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static Object @Nullable [] enter(
        @HookField @Nullable BiFunction<Object, Object[], Object[]> hook,
        @Callee Object callee,
        @Advice.AllArguments Object[] arguments) {
      return hook == null ? null : hook.apply(callee, arguments);
    }
  }

  /** For the methods that open a connection. DuckDB's loader may not see the agent's classes. */
  static final class SharedHook {
    private SharedHook() {}

    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    @SuppressWarnings("unchecked")
    static Object @Nullable [] enter(
        @Callee Object callee, @Advice.AllArguments Object[] arguments) {
      Object hook;
      try {
        hook =
            Class.forName(
                    "dev.havnperf.agent.hook.ConnectHook", true, ClassLoader.getSystemClassLoader())
                .getField("INSTANCE")
                .get(null);
      } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
        return null;
      }
      return ((BiFunction<Object, Object[], Object[]>) hook).apply(callee, arguments);
    }
  }

  static final class HookResult {
    private HookResult() {}

    @Advice.OnMethodExit(backupArguments = false)
    @SuppressWarnings("UnusedVariable") // The assignment sets the woven method's result.
    static void exit(
        @Advice.Enter Object @Nullable [] fromHook,
        @Advice.Return(readOnly = false, typing = DYNAMIC) Object result) {
      if (fromHook != null) {
        result = fromHook[0];
      }
    }
  }
}
