<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.statekit</groupId>
  <artifactId>statekit</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Statekit</name>
  <description>A course in stateful Spark streaming that grades itself, and the test harness under it.</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>test-support/harness</module>
    <module>test-support/delta</module>
    <module>test-support/kafka</module>
    <module>test-support/specs</module>
    <module>exercises</module>
    <module>workshop</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- The same sources give the same jars, so a rebuild does not make the grader forget its grades. -->
    <project.build.outputTimestamp>2027-01-01T00:00:00Z</project.build.outputTimestamp>
    <kafka.version>4.4.0</kafka.version>
    <spark.version>4.2.1</spark.version>
    <statekit.root>${maven.multiModuleProjectDirectory}</statekit.root>
    <!-- Whether a module's tests are skipped when no -pl is given. Exercises say true. -->
    <statekit.onlyWhenSelected>false</statekit.onlyWhenSelected>
    <statekit.jvm>"@${statekit.root}/.mvn/checks.args"</statekit.jvm>
    <excludedGroups>soak</excludedGroups>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>dev.statekit</groupId>
        <artifactId>statekit-harness</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.statekit</groupId>
        <artifactId>statekit-delta</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.statekit</groupId>
        <artifactId>statekit-kafka</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.statekit</groupId>
        <artifactId>statekit-specs</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.apache.spark</groupId>
        <artifactId>spark-sql_2.13</artifactId>
        <version>${spark.version}</version>
      </dependency>
      <dependency>
        <groupId>org.apache.spark</groupId>
        <artifactId>spark-streaming_2.13</artifactId>
        <version>${spark.version}</version>
      </dependency>
      <!-- The in-process broker needs clients of its own version; Spark asks for older ones. -->
      <dependency>
        <groupId>org.apache.kafka</groupId>
        <artifactId>kafka-clients</artifactId>
        <version>${kafka.version}</version>
      </dependency>
      <!-- Pinned: 1.10 adds a usage clause and prints messages of its own into test output. -->
      <dependency>
        <groupId>net.jqwik</groupId>
        <artifactId>jqwik-api</artifactId>
        <version>1.9.3</version>
      </dependency>
      <dependency>
        <groupId>net.jqwik</groupId>
        <artifactId>jqwik-engine</artifactId>
        <version>1.9.3</version>
      </dependency>
      <dependency>
        <groupId>org.assertj</groupId>
        <artifactId>assertj-core</artifactId>
        <version>3.27.7</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.15.0</version>
          <configuration>
            <proc>none</proc>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <!-- For the three libraries. They come at verify, so that building the kit does not wait for them. -->
        <plugin>
          <artifactId>maven-source-plugin</artifactId>
          <version>3.3.1</version>
          <executions>
            <execution>
              <phase>verify</phase>
              <goals>
                <goal>jar-no-fork</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-javadoc-plugin</artifactId>
          <version>3.11.2</version>
          <configuration>
            <doclint>all,-missing</doclint>
            <quiet>true</quiet>
          </configuration>
          <executions>
            <execution>
              <phase>verify</phase>
              <goals>
                <goal>jar</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.8.1</version>
        </plugin>
        <!-- Only the profiles old-java and no-compiler run this, so it costs a right JDK nothing. -->
        <plugin>
          <artifactId>maven-enforcer-plugin</artifactId>
          <version>3.5.0</version>
          <executions>
            <execution>
              <id>jdk-17-or-newer</id>
              <goals>
                <goal>enforce</goal>
              </goals>
              <configuration>
                <rules>
                  <alwaysFail>
                    <message>Statekit needs a JDK, version 17 or newer; a JRE is not enough. Maven is running on Java ${java.version} in ${java.home}. Install a JDK and point JAVA_HOME at it.</message>
                  </alwaysFail>
                </rules>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.6</version>
          <configuration>
            <argLine>"@${statekit.root}/.mvn/spark.args" ${statekit.jvm}</argLine>
            <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
            <systemPropertyVariables>
              <statekit.root>${statekit.root}</statekit.root>
            </systemPropertyVariables>
            <properties>
              <configurationParameters>
                jqwik.database = target/jqwik-database
                jqwik.reporting.onlyfailures = true
              </configurationParameters>
            </properties>
          </configuration>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <includes>
                <include>src/**/*.java</include>
                <include>.starter/*.java</include>
              </includes>
              <palantirJavaFormat>
                <version>2.103.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>

    <plugins>
      <!--
        Decides whose tests run. With -pl, only the modules named: the others are built because
        .mvn/maven.config says also-make. With no -pl, every module but the exercises.
        A replacement cannot branch, so the value carries both answers and the pattern picks one.
      -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <execution>
            <id>select-tests</id>
            <phase>validate</phase>
            <goals>
              <goal>regex-property</goal>
            </goals>
            <configuration>
              <name>maven.test.skip</name>
              <value>true false ${project.basedir.name} ${statekit.onlyWhenSelected} ${session.request.selectedProjects} ${session.topLevelProject.artifactId}</value>
              <regex>^true (false) (\S+) (?:false \[\].*|\S+ .*\2/?(?:[,\]].*)?)$|^(true).*$</regex>
              <replacement>$1$3</replacement>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- A learner's copy is this tree without solutions/. -->
    <profile>
      <id>solutions</id>
      <activation>
        <file>
          <exists>${basedir}/solutions/pom.xml</exists>
        </file>
      </activation>
      <modules>
        <module>solutions</module>
      </modules>
    </profile>

    <profile>
      <id>old-java</id>
      <activation>
        <jdk>(,17)</jdk>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-enforcer-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>

    <profile>
      <id>no-compiler</id>
      <activation>
        <file>
          <missing>${java.home}/lib/ct.sym</missing>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-enforcer-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Runs only the long tests, tagged "soak", with the optimising compiler. -->
    <profile>
      <id>soak</id>
      <properties>
        <groups>soak</groups>
        <excludedGroups>none</excludedGroups>
        <statekit.jvm>-Xmx2g</statekit.jvm>
      </properties>
    </profile>

    <!-- Spotless and Error Prone on all code; -Xlint and NullAway on main sources. -->
    <profile>
      <id>lint</id>
      <properties>
        <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>
        <statekit.errorProne>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode -Xep:DoNotCallSuggester:OFF</statekit.errorProne>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>build-helper-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>select-tests</id>
                <phase>none</phase>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <proc combine.self="override"/>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
              <compilerArgs>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <!-- The three that are off report on other people's jars, not on this code. -->
                    <arg>-Xlint:all,-path,-classfile,-processing</arg>
                    <arg>${statekit.errorProne} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.statekit</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${statekit.errorProne} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
