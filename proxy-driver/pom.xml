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

  <artifactId>havn-jdbc</artifactId>
  <description>A JDBC driver that wraps the application's own DuckDB driver.</description>

  <dependencies>
    <dependency>
      <groupId>dev.havnperf</groupId>
      <artifactId>havn-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>havn-jdbc</finalName>
  </build>
</project>
