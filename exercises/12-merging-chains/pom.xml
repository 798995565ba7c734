<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.statekit</groupId>
    <artifactId>statekit-exercises</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>12-merging-chains</artifactId>

  <dependencies>
    <dependency>
      <groupId>io.delta</groupId>
      <artifactId>delta-spark_4.2_2.13</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.statekit</groupId>
      <artifactId>statekit-delta</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
