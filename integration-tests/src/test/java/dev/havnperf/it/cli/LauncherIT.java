package dev.havnperf.it.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.havnperf.it.support.Jars;
import dev.havnperf.it.support.Jvm;
import dev.havnperf.it.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The script in a clone that has no jars yet. A stand-in for Maven links the packaged one. */
@DisabledOnOs(OS.WINDOWS)
class LauncherIT {
  @TempDir private Path folder;
  private Path script;
  private Jvm shell;

  @BeforeEach
  void makeClone() throws IOException {
    Path clone = Files.createDirectory(folder.resolve("a clone"));
    Files.createFile(clone.resolve("pom.xml"));
    script = clone.resolve("havn-perf");
    Files.copy(Jars.projectRoot().resolve("havn-perf"), script, COPY_ATTRIBUTES);
    shell =
        Jvm.in(folder)
            .environment("PATH", folder + ":" + System.getenv("PATH"))
            .environment("PACKAGED", Jars.analyzer().toString());
  }

  @Test
  void buildsOnceAndKeepsMavensOutputOffStdout() throws IOException {
    maven("echo \"maven $*\"; mkdir -p analyzer/target; ln -s \"$PACKAGED\" analyzer/target");
    Path link = Files.createSymbolicLink(folder.resolve("linked"), folder.relativize(script));

    Outcome first = shell.program(script.toString(), "--version").succeeded();
    Outcome second = shell.program(link.toString(), "--no such");

    assertThat(first.out()).matches("havn-perf \\d+\\.\\d+\\.\\d+\\S*\n");
    assertThat(first.err()).contains("maven -q package -DskipTests");
    assertThat(second.exitCode()).isEqualTo(2);
    assertThat(second.err()).hasLineCount(1).contains("unknown option --no such");
  }

  @Test
  void aFailedBuildOrAMissingJavaIsNotTakenForAFailedGate() throws IOException {
    maven("exit 1");

    Outcome unbuilt = shell.program(script.toString(), "check");
    Outcome noJava = shell.environment("JAVA_HOME", folder.toString()).program(script.toString());

    assertThat(unbuilt.exitCode()).isEqualTo(2);
    assertThat(unbuilt.err()).contains("the build failed");
    assertThat(noJava.exitCode()).isEqualTo(2);
    assertThat(noJava.err()).contains("set JAVA_HOME");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void underALocaleThatIsNotInstalledACommandGetsItsOwnArgumentsAndLocale() throws IOException {
    maven("mkdir -p analyzer/target; ln -s \"$PACKAGED\" analyzer/target");
    Path job =
        Files.writeString(
            folder.resolve("job.sh"), "\"$1\" run sh -c 'echo \"$0 $LC_ALL\"' größe.sql", UTF_8);

    Outcome run =
        shell
            .environment("LC_ALL", "xx_XX.UTF-8")
            .environment("XDG_CACHE_HOME", folder.toString())
            .program("sh", job.toString(), script.toString());

    assertThat(run.out()).isEqualTo("größe.sql xx_XX.UTF-8\n");
  }

  private void maven(String body) throws IOException {
    Path maven = Files.writeString(folder.resolve("mvn"), "#!/bin/sh\n" + body + "\n");
    Files.setPosixFilePermissions(maven, PosixFilePermissions.fromString("rwx------"));
  }
}
