@echo off
rem Builds the kit if its sources have changed, then starts it. All logic is in workshop\.
rem It jumps where it could use blocks, since a bracket in a path would end a block.
setlocal DisableDelayedExpansion
for %%F in ("%~dp0.") do set "root=%%~fF"
set "target=%root%\workshop\target"
set "java=java.exe"
if defined JAVA_HOME set "java=%JAVA_HOME:"=%\bin\java.exe"

rem This also fails with a missing Java, one too old or too new, and a JRE.
"%java%" -XX:TieredStopAtLevel=1 -cp "%target%\kit.jar" dev.statekit.workshop.WindowsStart ready "%root%" >nul 2>&1
if %errorlevel% equ 0 goto start

"%java%" --list-modules 2>nul | findstr /b /r "jdk\.compiler@1[7-9] jdk\.compiler@2[0-5]" >nul
if errorlevel 1 goto wrongJava
where /q mvn
if errorlevel 1 goto noMaven
echo Building the kit. The first build downloads Spark. >&2
pushd "%root%"
call mvn -B -q -Dmaven.test.skip=true -pl workshop package <nul >&2
set "built=%errorlevel%"
popd
if %built% neq 0 exit /b 3
"%java%" -cp "%target%\kit.jar" dev.statekit.workshop.WindowsStart link "%root%"
if errorlevel 1 exit /b 3

:start
set "tuning=@%root%\.mvn\checks.args"
if "%~1"=="run" set "tuning=-XX:+UseParallelGC"
if "%~1"=="grade" set "tuning=@%root%\.mvn\grade.args"
"%java%" "@%root%\.mvn\spark.args" "%tuning%" "-Dstatekit.root=%root%" -cp "%target%\start.jar" dev.statekit.workshop.Kit %*
exit /b %errorlevel%

:wrongJava
echo kit: Statekit needs a JDK, version 17 to 25; a JRE is not enough, and Spark 4.2 cannot start on 26 or newer. "%java%" is missing or is not one. Install a JDK and point JAVA_HOME at it. >&2
exit /b 3

:noMaven
echo kit: There is no mvn on the PATH. Install Maven 3.8 or newer. >&2
exit /b 3
