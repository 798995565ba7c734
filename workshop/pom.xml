<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.statekit</groupId>
    <artifactId>statekit</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>statekit-workshop</artifactId>
  <description>The kit command.</description>

  <dependencies>
    <dependency>
      <groupId>dev.statekit</groupId>
      <artifactId>statekit-specs</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.statekit</groupId>
      <artifactId>statekit-delta</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.statekit</groupId>
      <artifactId>statekit-kafka</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.statekit</groupId>
      <artifactId>statekit-jobs</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The kit scripts start Java on this class path. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath.txt</outputFile>
              <regenerateFile>true</regenerateFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
    <finalName>kit</finalName>
  </build>
</project>
