<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Every package has a package-info. In exported ones, every public type and method has Javadoc, with @throws. -->
<module name="Checker">
  <module name="JavadocPackage"/>
  <module name="TreeWalker">
    <module name="MissingJavadocType"/>
    <module name="MissingJavadocMethod"/>
    <module name="JavadocMethod">
      <property name="accessModifiers" value="public"/>
      <property name="allowMissingParamTags" value="true"/>
      <property name="allowMissingReturnTag" value="true"/>
      <property name="validateThrows" value="true"/>
    </module>
  </module>
  <!-- The packages that no module exports. -->
  <module name="SuppressionSingleFilter">
    <property name="checks" value="MissingJavadoc|JavadocMethod"/>
    <property name="files" value="org.wisard4j.(benchmarks|cli|python|spark|web.\w+\.java|(?!io.wisardpkg|web.(api|http|report))\w+[/\\]\w+[/\\])"/>
  </module>
</module>
