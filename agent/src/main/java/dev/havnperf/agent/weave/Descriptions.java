package dev.havnperf.agent.weave;

import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.jar.asm.Type;

/** Describes DuckDB's types and methods to Byte Buddy by name alone, so that none is loaded. */
final class Descriptions {
  private Descriptions() {}

  static TypeDescription duckDbType(String name) {
    return new TypeDescription.Latent(
        name, Modifier.PUBLIC, TypeDescription.ForLoadedType.of(Object.class).asGenericType());
  }

  static MethodDescription method(
      TypeDescription owner, int modifiers, String name, String descriptor) {
    List<TypeDescription.Generic> parameters = new ArrayList<>();
    for (Type parameter : Type.getArgumentTypes(descriptor)) {
      parameters.add(describe(parameter));
    }
    TypeDescription.Generic result = describe(Type.getReturnType(descriptor));
    return new MethodDescription.Latent(
        owner, new MethodDescription.Token(name, modifiers, result, parameters));
  }

  private static TypeDescription.Generic describe(Type type) {
    if (type.getClassName().startsWith("org.duckdb.")) {
      return duckDbType(type.getClassName()).asGenericType();
    }
    // The JDK's only way from a descriptor, of a primitive or an array too, to its class.
    Class<?> loaded =
        MethodType.fromMethodDescriptorString(
                "()".concat(type.getDescriptor()), ClassLoader.getPlatformClassLoader())
            .returnType();
    return TypeDescription.ForLoadedType.of(loaded).asGenericType();
  }
}
