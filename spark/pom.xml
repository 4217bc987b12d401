<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.wisard4j</groupId>
    <artifactId>wisard4j-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>wisard4j-spark</artifactId>
  <description>Spark ML estimators for WiSARD</description>

  <properties>
    <module.name>org.wisard4j.spark</module.name>
    <!-- What the jar is compiled against. The same classes are tested on older versions by setting these. -->
    <spark.version>4.3.0</spark.version>
    <scala.binary.version>2.13</scala.binary.version>
    <scala.version>2.13.18</scala.version>
    <!-- What spark-submit would pass. -->
    <argLine>-Xmx1g -XX:TieredStopAtLevel=1 --add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.lang.invoke=ALL-UNNAMED --add-opens=java.base/java.nio=ALL-UNNAMED --add-opens=java.base/java.net=ALL-UNNAMED --add-opens=java.base/java.util=ALL-UNNAMED --add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.base/sun.util.calendar=ALL-UNNAMED --add-opens=java.base/jdk.internal.ref=ALL-UNNAMED</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.wisard4j</groupId>
      <artifactId>wisard4j-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-mllib_${scala.binary.version}</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <!-- Spark's own version; its dependencies would otherwise bring an older one. -->
      <groupId>org.scala-lang</groupId>
      <artifactId>scala-library</artifactId>
      <version>${scala.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.wisard4j</groupId>
      <artifactId>wisard4j-core</artifactId>
      <type>test-jar</type>
    </dependency>
  </dependencies>
</project>
