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

  <artifactId>havn-agent</artifactId>
  <description>A Java agent that weaves the recorder into DuckDB's own JDBC classes.</description>

  <dependencies>
    <dependency>
      <groupId>dev.havnperf</groupId>
      <artifactId>havn-core</artifactId>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy</artifactId>
      <version>1.18.17</version>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>havn-agent</finalName>
  </build>
</project>
