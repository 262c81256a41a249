package dev.havnperf.agent.weave;

import dev.havnperf.agent.hook.ConnectionMethod;
import dev.havnperf.agent.hook.Hook;
import dev.havnperf.agent.hook.StatementMethod;
import dev.havnperf.agent.hook.WovenMethod;
import java.util.function.BiFunction;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.description.field.FieldDescription;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.implementation.bytecode.StackManipulation;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import net.bytebuddy.implementation.bytecode.constant.ClassConstant;
import net.bytebuddy.implementation.bytecode.constant.IntegerConstant;
import net.bytebuddy.implementation.bytecode.constant.MethodConstant;
import net.bytebuddy.implementation.bytecode.member.FieldAccess;
import net.bytebuddy.implementation.bytecode.member.MethodVariableAccess;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** Which public methods get which advice, and what the advice's own annotations stand for. */
final class Pointcuts {
  private static final Advice SHARED_HOOK = advice(Advices.SharedHook.class);
  private static final Advice OWN_HOOK = advice(Advices.OwnHook.class);

  private Pointcuts() {}

  private static Advice advice(Class<?> onEntry) {
    return Advice.withCustomMapping()
        .bind(Advices.Callee.class, new CalleeMapping())
        .bind(Advices.HookField.class, new HookFieldMapping())
        .to(onEntry, Advices.HookResult.class);
  }

  static @Nullable Advice adviceFor(WovenClass owner, String name, String descriptor) {
    if (opensConnection(name, descriptor)) {
      return SHARED_HOOK;
    }
    boolean woven =
        owner == WovenClass.META_DATA ? mayQuery(descriptor) : find(owner, name) != null;
    return woven ? OWN_HOOK : null;
  }

  private static boolean opensConnection(String name, String descriptor) {
    return name.equals("connect")
        // The shorter overload calls this one.
        || (name.equals("newConnection") && Type.getArgumentCount(descriptor) == 4);
  }

  private static boolean mayQuery(String descriptor) {
    return descriptor.endsWith(")Ljava/sql/ResultSet;")
        || descriptor.endsWith(")Ljava/lang/String;");
  }

  private static @Nullable WovenMethod find(@Nullable WovenClass owner, String name) {
    if (owner != WovenClass.CONNECTION && owner != WovenClass.STATEMENT) {
      return null;
    }
    WovenMethod[] candidates =
        owner == WovenClass.CONNECTION ? ConnectionMethod.values() : StatementMethod.values();
    for (WovenMethod candidate : candidates) {
      if (candidate.methodName().equals(name)) {
        return candidate;
      }
    }
    return null;
  }

  private static TypeDescription.Generic generic(Class<?> type) {
    return TypeDescription.ForLoadedType.of(type).asGenericType();
  }

  /** Each hook documents what it takes. */
  private static final class CalleeMapping implements Advice.OffsetMapping {
    @Override
    public Target resolve(
        TypeDescription type,
        MethodDescription method,
        Assigner assigner,
        Advice.ArgumentHandler arguments,
        Sort sort) {
      return new Target.ForStackManipulation(callee(type, method, assigner));
    }

    private static StackManipulation callee(
        TypeDescription type, MethodDescription method, Assigner assigner) {
      WovenClass owner = WovenClass.named(type.getInternalName());
      WovenMethod woven = find(owner, method.getName());
      if (woven != null) {
        return new StackManipulation.Compound(
            IntegerConstant.forValue(woven.ordinal()),
            assigner.assign(generic(int.class), generic(Integer.class), Assigner.Typing.STATIC));
      }
      if (owner == WovenClass.META_DATA) {
        return MethodConstant.of(method.asDefined());
      }
      return method.isStatic() ? ClassConstant.of(type) : MethodVariableAccess.loadThis();
    }
  }

  private static final class HookFieldMapping implements Advice.OffsetMapping {
    @Override
    public Target resolve(
        TypeDescription type,
        MethodDescription method,
        Assigner assigner,
        Advice.ArgumentHandler arguments,
        Sort sort) {
      FieldDescription.InDefinedShape field =
          new FieldDescription.Latent(
              type, new FieldDescription.Token(Hook.FIELD, 0, generic(BiFunction.class)));
      return new Target.ForStackManipulation(
          new StackManipulation.Compound(
              MethodVariableAccess.loadThis(), FieldAccess.forField(field).read()));
    }
  }
}
