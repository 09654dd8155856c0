import { expect, test } from 'vitest';
import { fileRequest } from '../../src/hosts/shared/tools.ts';
import { guarded } from './support.ts';

const box = guarded({ guards: { rules: [{ name: 'frozen', edit: ['lib/old'], reason: 'Frozen.' }] } });
box.commit({ 'lib/old/tax.js': '', 'lib/new.js': '' });
box.write('.env', 'API_TOKEN=q8Zr41xLw0pTn5Vb\n');
const inPowerShell = (command) => box.refusal('PowerShell', { command });
const lines = (text) => text.trim().split(/\n\s*/);

test.each(
  lines(String.raw`
    del lib\old\tax.js
    ri -r -fo lib\old
    erase lib\old\*.js
    rd /s /q lib
    cmd /c "cd /d lib & rmdir /s /q old"
    copy lib\new.js lib\old\tax.js
    move lib\old\tax.js lib
    ren lib\old older
    Rename-Item -Path lib\old\tax.js -NewName vat.js
    ni lib\old\vat.js
    Clear-Content lib\old\tax.js`),
)('a frozen folder is kept from %s', (command) => {
  expect(inPowerShell(command)).toContain('"frozen"');
});

test.each(
  lines(String.raw`
    sls TOKEN .env
    findstr TOKEN .env
    Get-Content .\.env*
    gc $env:UserProfile\.ssh\id_ed25519
    gc "$env:USERPROFILE\.ssh\id_ed25519"
    cmd /c "echo it's here & type .env"
    cmd /c type %userprofile%\.ssh\id_ed25519`),
)('secrets are kept from %s', (command) => {
  expect(inPowerShell(command)).toContain('"secret-files"');
});

test('harmless uses, and programs that only share a name with an alias, go through', () => {
  expect(inPowerShell(String.raw`copy lib\old\tax.js lib\tax.js; del lib\new.js; cmd /c dir .env`)).toBeUndefined();
  expect(box.bash('ri lib/old/tax.js; rmdir lib')).toBeUndefined();
});

test("a file tool's path may be spelt as Git Bash does, on Windows only", () => {
  expect(fileRequest('Edit', 'edit', 'C:\\shop', ['/d/shop/a.js']).paths).toEqual(['D:/shop/a.js']);
  expect(fileRequest('Edit', 'edit', '/shop', ['/d/shop/a.js']).paths).toEqual(['/d/shop/a.js']);
});
