package dev.havnperf.analyzer.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgentJarTest {
  @TempDir Path cache;

  @Test
  void releasesKeepTheirOwnAgentAndADamagedOneIsReplaced() throws IOException {
    byte[] older = {1, 2, 3};
    Path first = AgentJar.save(older, cache);
    Path second = AgentJar.save(new byte[] {4}, cache);
    Files.write(first, new byte[0]);

    assertThat(AgentJar.save(older, cache)).isEqualTo(first).hasBinaryContent(older);
    assertThat(second).hasBinaryContent(new byte[] {4});
  }
}
