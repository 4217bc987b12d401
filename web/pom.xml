<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.wisard4j</groupId>
    <artifactId>wisard4j-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>wisard4j-web</artifactId>
  <description>The HTTP API, the playground and the HTML report</description>

  <properties>
    <module.name>org.wisard4j.web</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.wisard4j</groupId>
      <artifactId>wisard4j-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.wisard4j</groupId>
      <artifactId>wisard4j-io</artifactId>
    </dependency>
    <dependency>
      <groupId>org.wisard4j</groupId>
      <artifactId>wisard4j-core</artifactId>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.53.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <!-- So that the test of slow clients need not wait for the real limit. -->
            <sun.net.httpserver.maxReqTime>3</sun.net.httpserver.maxReqTime>
          </systemPropertyVariables>
          <environmentVariables>
            <SE_OFFLINE>true</SE_OFFLINE>
            <SE_AVOID_STATS>true</SE_AVOID_STATS>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
