<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.throng</groupId>
    <artifactId>throng</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>throng-tutorial</artifactId>
  <description>The game that docs/tutorial.md builds.</description>

  <dependencies>
    <dependency>
      <groupId>io.throng</groupId>
      <artifactId>throng-host</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.throng</groupId>
      <artifactId>throng-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- No JVM flags, as in a game's own project. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine combine.self="override"/>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
