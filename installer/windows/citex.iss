; Inno Setup 6. build.py passes Version and Build. It installs for one user, with no administrator.

[Setup]
AppId={{6F0B7C1E-52B4-4E0A-9B57-3C1D8E2A7F41}
AppName=Citex
AppVersion={#Version}
AppPublisher=The Citex contributors
DefaultDirName={autopf}\Citex
PrivilegesRequired=lowest
DisableProgramGroupPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
SetupIconFile={#Build}\stage\citex.ico
UninstallDisplayIcon={app}\citex-gui.exe
Compression=lzma2
SolidCompression=yes
WizardStyle=modern

[InstallDelete]
; An upgrade must not mix two versions' libraries. Users' data is never kept here.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Build}\frozen\citex\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Citex"; Filename: "{app}\citex-gui.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.citex"; ValueType: string; ValueData: "Citex.Project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Citex.Project"; ValueType: string; ValueData: "Citex project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Citex.Project\DefaultIcon"; ValueType: string; ValueData: "{app}\citex-gui.exe,0"
Root: HKA; Subkey: "Software\Classes\Citex.Project\shell\open\command"; ValueType: string; ValueData: """{app}\citex-gui.exe"" ""%1"""

[Run]
Filename: "{app}\citex-gui.exe"; Description: "Open Citex"; Flags: nowait postinstall skipifsilent
