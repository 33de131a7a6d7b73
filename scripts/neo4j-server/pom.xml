<?xml version="1.0" encoding="UTF-8"?>
<!-- What scripts/neo4j fetches. Nothing is built from it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>saga</groupId>
  <artifactId>neo4j-server</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>neo4j</artifactId>
      <!-- 5.26 is the last line that runs on Java 17. -->
      <version>5.26.30</version>
    </dependency>
  </dependencies>
</project>
