<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.statekit</groupId>
    <artifactId>statekit</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>statekit-exercises</artifactId>
  <packaging>pom</packaging>
  <description>One module for each lesson, so that one lesson's compile error never blocks another.</description>

  <modules>
    <module>01-word-counts</module>
    <module>02-running-totals</module>
    <module>03-expiring-totals</module>
    <module>04-checkpoint-recovery</module>
    <module>05-map-with-state</module>
    <module>06-chain-ids</module>
    <module>07-idle-timeouts</module>
    <module>08-ordered-chains</module>
    <module>09-timers</module>
    <module>10-sequence-counters</module>
    <module>11-gapless-sequence</module>
    <module>12-merging-chains</module>
    <module>13-kafka-pipeline</module>
  </modules>

  <properties>
    <statekit.onlyWhenSelected>true</statekit.onlyWhenSelected>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.statekit</groupId>
      <artifactId>statekit-lesson-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.statekit</groupId>
      <artifactId>statekit-specs</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-streaming_2.13</artifactId>
    </dependency>
    <dependency>
      <groupId>org.scala-lang</groupId>
      <artifactId>scala-library</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-api</artifactId>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <configuration>
            <failIfNoTests>true</failIfNoTests>
            <includeJUnit5Engines>junit-jupiter</includeJUnit5Engines>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
