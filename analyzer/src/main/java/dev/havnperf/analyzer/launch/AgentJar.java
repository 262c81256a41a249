package dev.havnperf.analyzer.launch;

import dev.havnperf.analyzer.store.UnusableInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;

/**
 * Puts the agent that is packed into the analyzer on disk. It goes to the user's cache and stays
 * there, because a daemon that the command started keeps {@code JAVA_TOOL_OPTIONS}, and no JVM
 * starts with an agent that is gone.
 */
final class AgentJar {
  private static final String NAME = "havn-agent.jar";

  private AgentJar() {}

  /** Uses {@code scratch} for a user who has no writable home, as in many containers. */
  static Path unpack(Map<String, String> environment, Path scratch) throws IOException {
    byte[] jar = packed();
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    Path cache = Path.of(environment.getOrDefault("XDG_CACHE_HOME", ""));
    if (!cache.isAbsolute()) {
      cache = Path.of(home, ".cache");
    }
    try {
      return save(jar, cache.isAbsolute() ? cache.resolve("havn-perf") : scratch);
    } catch (IOException e) {
      return save(jar, scratch);
    }
  }

  /** The name follows from the content, so releases never replace each other's agent. */
  static Path save(byte[] jar, Path folder) throws IOException {
    Path file =
        folder.resolve(
            "havn-agent-" + UUID.nameUUIDFromBytes(jar).toString().substring(0, 8) + ".jar");
    if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), jar)) {
      Path partial = Files.createDirectories(folder).resolve(UUID.randomUUID() + ".partial");
      Files.move(Files.write(partial, jar), file, StandardCopyOption.ATOMIC_MOVE);
    }
    return file;
  }

  private static byte[] packed() throws IOException {
    try (InputStream jar = AgentJar.class.getResourceAsStream(NAME)) {
      if (jar == null) {
        throw new UnusableInputException(
            "This analyzer holds no agent; use the havn-perf.jar that `mvn package` builds");
      }
      return jar.readAllBytes();
    }
  }
}
