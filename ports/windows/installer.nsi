; Installs for one user, so it needs no administrator. /S installs and removes in silence.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "upsweep"
OutFile "${OUTPUT}"
Icon "${BUILD}/upsweep.ico"
InstallDir "$LOCALAPPDATA\Programs\upsweep"

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\upsweep"
; This folder is on each user's PATH already, so PATH itself is left alone.
!define COMMAND "$LOCALAPPDATA\Microsoft\WindowsApps\upsweep.cmd"

Page instfiles
UninstPage uninstConfirm
UninstPage instfiles

Section
  SetOutPath "$INSTDIR"
  File "${BUILD}/upsweep.exe"
  File "${BUILD}/licences.txt"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; The shortcut starts in the folder that was set last.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\upsweep.lnk" "$INSTDIR\upsweep.exe"

  CreateDirectory "$LOCALAPPDATA\Microsoft\WindowsApps"
  FileOpen $0 "${COMMAND}" w
  ; A script is not read as UTF-8, so the user's own name is left to a variable.
  StrCmp $INSTDIR "$LOCALAPPDATA\Programs\upsweep" 0 +3
  FileWrite $0 '@"%LOCALAPPDATA%\Programs\upsweep\upsweep.exe" %*$\r$\n'
  Goto +2
  FileWrite $0 '@"$INSTDIR\upsweep.exe" %*$\r$\n'
  FileClose $0

  WriteRegStr HKCU "${ENTRY}" DisplayName "upsweep"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\upsweep.exe"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

; The user's progress and work stay.
Section Uninstall
  Delete "$INSTDIR\upsweep.exe"
  Delete "$INSTDIR\licences.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\upsweep.lnk"
  Delete "${COMMAND}"
  DeleteRegKey HKCU "${ENTRY}"
SectionEnd
