@echo off
rem Runs the analyzer from wherever the archive was unpacked.
setlocal

set "JAVA=java.exe"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"
"%JAVA%" -version >nul 2>&1 || goto missing

"%JAVA%" %JAVA_OPTS% -jar "%~dp0..\lib\havn-perf.jar" %*
exit /b %ERRORLEVEL%

:missing
echo havn-perf: cannot find "%JAVA%"; install Java 17 or newer, or set JAVA_HOME 1>&2
exit /b 2
