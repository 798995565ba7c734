<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.statekit</groupId>
    <artifactId>statekit-exercises</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>13-kafka-pipeline</artifactId>

  <dependencies>
    <dependency>
      <groupId>dev.statekit</groupId>
      <artifactId>statekit-delta</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.statekit</groupId>
      <artifactId>statekit-kafka</artifactId>
    </dependency>
  </dependencies>
</project>
