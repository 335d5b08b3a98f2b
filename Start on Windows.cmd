@echo off
rem Double-click this. The first time, it fetches what Bumpboard needs into .tools. Closing its window quits.
setlocal
title Bumpboard
pushd "%~dp0"
if not exist pyproject.toml (
  echo Unpack the download first: right-click it, and choose Extract All. Then start Bumpboard from the new folder.
  goto :failed
)
set "PATH=%~dp0.tools;%PATH%"
set "UV_UNMANAGED_INSTALL=%~dp0.tools"
set "UV_PROJECT_ENVIRONMENT=%~dp0.tools\python"
if not exist .tools mkdir .tools

uv --version >nul 2>&1 || powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
uv --version >nul 2>&1 || (
  echo Bumpboard could not fetch its installer. The first start needs the internet.
  goto :failed
)

rem Only loading the firmware needs avrdude, so a failure here stops nothing.
set "AVRDUDE=https://github.com/avrdudes/avrdude/releases/download/v8.0/avrdude-v8.0-windows-x64.zip"
if not exist .tools\avrdude.exe (curl -fsSL --max-time 60 -o .tools\avrdude.zip "%AVRDUDE%" && tar -xf .tools\avrdude.zip -C .tools)

echo Starting Bumpboard. The first time takes a few minutes. To quit, close this window.
uv run --no-dev --python 3.12 bumpboard run %*
if not errorlevel 1 exit /b 0

:failed
pause
exit /b 1
