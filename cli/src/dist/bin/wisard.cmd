@echo off
rem The wisard command. JAVA_OPTS reaches the JVM, and jars in lib\ext join the class path.
setlocal
set "WISARD_JAVA=java"
if defined JAVA_HOME set "WISARD_JAVA=%JAVA_HOME%\bin\java"
"%WISARD_JAVA%" -XX:MaxRAMPercentage=75 -Dsun.misc.unsafe.memory.access=allow %JAVA_OPTS% -cp "%~dp0..\lib\wisard.jar;%~dp0..\lib\ext\*" org.wisard4j.cli.Main %*
exit /b %ERRORLEVEL%
