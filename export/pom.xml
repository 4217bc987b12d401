<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.wisard4j</groupId>
    <artifactId>wisard4j-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>wisard4j-export</artifactId>
  <description>Writes a model as a C header or a Verilog circuit</description>

  <properties>
    <module.name>org.wisard4j.export</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.wisard4j</groupId>
      <artifactId>wisard4j-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.wisard4j</groupId>
      <artifactId>wisard4j-core</artifactId>
      <type>test-jar</type>
    </dependency>
  </dependencies>
</project>
