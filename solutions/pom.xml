<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.statekit</groupId>
    <artifactId>statekit</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>statekit-solutions</artifactId>
  <description>Reference answers, graded like any other.</description>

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
  </dependencies>

  <profiles>
    <!-- Mutates the answers of the lessons that have checks in memory: mvn test -Pmutants -pl solutions -->
    <profile>
      <id>mutants</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>default-test</id>
                <phase>none</phase>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <executions>
              <execution>
                <phase>test</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
            <configuration>
              <targetClasses>${statekit.mutated}</targetClasses>
              <targetTests>${statekit.mutated}</targetTests>
              <parseSurefireArgLine>false</parseSurefireArgLine>
              <parseSurefireConfig>false</parseSurefireConfig>
              <jvmArgs>
                <arg>@${statekit.root}/.mvn/spark.args</arg>
                <arg>@${statekit.root}/.mvn/checks.args</arg>
              </jvmArgs>
              <!-- A new JVM's first Spark check is slow, and must not count as a kill. -->
              <timeoutConstant>30000</timeoutConstant>
              <outputFormats>HTML,CSV</outputFormats>
              <mutationThreshold>95</mutationThreshold>
            </configuration>
          </plugin>
        </plugins>
      </build>
      <properties>
        <statekit.mutated>dev.statekit.lessons.wordcounts.*,dev.statekit.lessons.runningtotals.*,dev.statekit.lessons.expiringtotals.*,dev.statekit.lessons.loginsessions.*,dev.statekit.lessons.chainids.*,dev.statekit.lessons.idletimeouts.*,dev.statekit.lessons.orderedchains.*,dev.statekit.lessons.timers.*</statekit.mutated>
      </properties>
    </profile>
  </profiles>
</project>
