package dev.havnperf.agent;

import dev.havnperf.agent.weave.Weaving;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** Sees every class that the JVM loads, so it only compares a name. */
final class DuckDbTransformer implements ClassFileTransformer {
  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    if (name == null || loader == null || !name.startsWith("org/duckdb/DuckDB")) {
      return null;
    }
    return Weaving.transform(loader, name, classFile);
  }
}
