<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.throng</groupId>
    <artifactId>throng</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>throng-gateway</artifactId>
  <description>World mirror, ranking, packing and listeners.</description>

  <dependencies>
    <dependency>
      <groupId>io.throng</groupId>
      <artifactId>throng-link</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.throng</groupId>
      <artifactId>throng-protocol</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-http</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.jnr</groupId>
      <artifactId>jffi</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.jnr</groupId>
      <artifactId>jffi</artifactId>
      <classifier>native</classifier>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <!-- The web client and the viewer need no build, so running the product needs no Node. -->
      <resource>
        <directory>../sdk/web</directory>
        <targetPath>io/throng/gateway/internal/web</targetPath>
        <includes>
          <include>src/**</include>
          <include>viewer/**</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
