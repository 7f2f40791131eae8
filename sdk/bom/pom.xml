<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, so that importing it decides the version of nothing but Throng. -->
  <groupId>io.throng</groupId>
  <artifactId>throng-bom</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>The versions of the artifacts that a game may depend on.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.throng</groupId>
        <artifactId>throng-model</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.throng</groupId>
        <artifactId>throng-client</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.throng</groupId>
        <artifactId>throng-tokens</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.throng</groupId>
        <artifactId>throng-host</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.throng</groupId>
        <artifactId>throng-replay</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.throng</groupId>
        <artifactId>throng-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <version>3.4.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.1.4</version>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>2.46.1</version>
      </plugin>
    </plugins>
  </build>
</project>
