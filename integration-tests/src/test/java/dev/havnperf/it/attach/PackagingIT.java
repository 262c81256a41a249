package dev.havnperf.it.attach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.havnperf.it.support.Jars;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;

class PackagingIT {
  private static final int JAVA_8 = 52;

  @Test
  void theDriverHoldsNothingThatCouldClashWithTheApplication() throws IOException {
    assertThat(visibleEntries(Jars.driver()))
        .filteredOn(name -> !name.matches("(META-INF/services/)?dev.havnperf.jdbc.*"))
        .containsExactly("META-INF/services/java.sql.Driver");
  }

  @Test
  void theAgentHoldsNothingThatCouldClashWithTheApplication() throws IOException {
    assertThat(visibleEntries(Jars.agent()))
        .isNotEmpty()
        .allMatch(name -> name.matches("(META-INF/services/)?dev.havnperf.agent.*"));
  }

  @Test
  void theInstalledDriverBringsNoDependencies() throws Exception {
    Path pom = Jars.projectRoot().resolve("proxy-driver/dependency-reduced-pom.xml");
    var document = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(pom.toFile());

    String transitive =
        XPathFactory.newInstance()
            .newXPath()
            .evaluate(
                "/project/dependencies/dependency[not(scope='test' or scope='provided')]",
                document);

    assertThat(transitive).isEmpty();
  }

  /** Under {@code JAVA_TOOL_OPTIONS}, an entry point that did not load would stop an old JVM. */
  @Test
  void theAgentsEntryPointLoadsOnJava8() throws IOException {
    try (JarFile jar = new JarFile(Jars.agent().toFile())) {
      String premain = jar.getManifest().getMainAttributes().getValue("Premain-Class");
      DataInputStream classFile =
          new DataInputStream(
              jar.getInputStream(jar.getEntry(premain.replace('.', '/') + ".class")));
      classFile.skipNBytes(6);

      assertThat(classFile.readUnsignedShort()).isEqualTo(JAVA_8);
    }
  }

  /** All files but the manifest and licences. */
  private static List<String> visibleEntries(Path path) throws IOException {
    try (JarFile jar = new JarFile(path.toFile())) {
      return jar.stream()
          .map(ZipEntry::getName)
          .filter(name -> !name.endsWith("/") && !name.matches("META-INF/(licenses/)?[^/]+"))
          .toList();
    }
  }
}
