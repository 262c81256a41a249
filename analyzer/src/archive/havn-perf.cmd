@echo off
rem Runs the analyzer from wherever the archive was unpacked.
setlocal

set "JAVA=java.exe"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"
"%JAVA%" -version >nul 2>&1 || goto missing

rem A command is over before Java's optimising compiler has earned back its time; a server is not.
set "JIT=-XX:TieredStopAtLevel=1"
if "%~1"=="serve" set "JIT="

"%JAVA%" %JIT% %JAVA_OPTS% -jar "%~dp0..\lib\havn-perf.jar" %*
exit /b %ERRORLEVEL%

:missing
echo havn-perf: cannot find "%JAVA%"; install Java 17 or newer, or set JAVA_HOME 1>&2
exit /b 2
