@echo off
rem run.cmd ARGS   what ./run ARGS does, for Windows
rem Double-clicked, it readies the Pi's card that is plugged in, or else serves a table.
setlocal DisableDelayedExpansion
set "launcher=%~dp0companion\windows.py"
set status=1
if not exist "%launcher%" goto still_packed

rem Each is tried, since Windows has a "python" that only points to its Store.
call :try py -3
if errorlevel 1 call :try python
if errorlevel 1 call :try python3
if errorlevel 1 goto no_python

rem Not by "call", which would mangle percent signs and carets.
%python% "%launcher%" %*
set status=%errorlevel%
goto end

:try
set python=%*
call %python% -c "import sys; sys.exit(sys.version_info < (3, 11))" <nul >nul 2>nul
if "%errorlevel%" == "0" exit /b 0
exit /b 1

:still_packed
echo The rest of the companion is not beside this file. Is it still inside a zip?
echo Right-click the zip and choose Extract All, then double-click run.cmd in the new folder.
goto end

:no_python
echo The companion needs Python 3.11 or later, and this computer has none, or an older one.
echo Install it from https://www.python.org/downloads/ and then double-click run.cmd again.

:end
rem A window that a double-click opened would close before it could be read.
if "%~1" == "" pause
exit /b %status%
