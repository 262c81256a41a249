<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
  xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.havnperf</groupId>
    <artifactId>havn-perf-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>havn-perf</artifactId>
  <description>Reads recorded history: command line, web page and exporters.</description>

  <dependencies>
    <dependency>
      <groupId>dev.havnperf</groupId>
      <artifactId>havn-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.havnperf</groupId>
      <artifactId>havn-jdbc</artifactId>
      <scope>runtime</scope>
    </dependency>
    <!-- Only so that it is built first: its jar is embedded whole, for `havn-perf run`. -->
    <dependency>
      <groupId>dev.havnperf</groupId>
      <artifactId>havn-agent</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.datatype</groupId>
      <artifactId>jackson-datatype-jsr310</artifactId>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>com.github.jsqlparser</groupId>
      <artifactId>jsqlparser</artifactId>
      <version>5.4</version>
    </dependency>
    <dependency>
      <groupId>io.github.java-diff-utils</groupId>
      <artifactId>java-diff-utils</artifactId>
      <version>4.18</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-text</artifactId>
      <version>1.15.0</version>
    </dependency>
    <dependency>
      <groupId>io.javalin</groupId>
      <artifactId>javalin</artifactId>
      <version>7.3.0</version>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>uplot</artifactId>
      <version>1.6.30</version>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <version>2.0.8</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <!-- Beside the plain jar, which the integration tests use with other DuckDB versions. -->
          <outputFile>${project.build.directory}/havn-perf.jar</outputFile>
          <createDependencyReducedPom>false</createDependencyReducedPom>
          <transformers combine.children="append">
            <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
              <mainClass>dev.havnperf.analyzer.cli.Main</mainClass>
              <manifestEntries>
                <Multi-Release>true</Multi-Release>
                <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                <Implementation-Version>${project.version}</Implementation-Version>
              </manifestEntries>
            </transformer>
            <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
              <file>${project.basedir}/../agent/target/havn-agent.jar</file>
              <resource>dev/havnperf/analyzer/launch/havn-agent.jar</resource>
            </transformer>
          </transformers>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
