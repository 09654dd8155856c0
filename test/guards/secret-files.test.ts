import { describe, expect, test } from 'vitest';
import { concernsOf } from '../../src/guards/concerns.ts';
import { secretFileRefusal } from '../../src/guards/secret-files.ts';
import { touchesOf } from '../../src/guards/touches.ts';
import { shellRequest } from '../../src/hosts/shared/tools.ts';
import { Deadline } from '../../src/runtime/deadline.ts';
import { isSecretFile } from '../../src/secrets/files.ts';
import { createRedactor } from '../../src/secrets/redact.ts';
import { guarded } from './support.ts';

const box = guarded();
const pem = (kind) => `-----BEGIN ${kind}-----\nbWFkZSB1cA\n-----END ${kind}-----\n`;
box.write(
  '.env',
  'PORT=3000\nMAIL_HOST=http://localhost:25\nexport API_TOKEN=abc\nDB=postgres://shop:tiger7@db/shop\n',
);
box.write('.env.example', 'PORT=\n');
box.write('my app/.env', 'API_TOKEN=abc\n');
box.write('tls/site.pem', pem('PRIVATE KEY'));
box.write('service-account.json', '{\n  "project_id": "shop",\n  "private_key": "abc"\n}\n');

/** What the gate and then the guard say, without the cost of a process for each line. */
async function verdict(line, dialect = 'posix') {
  const request = shellRequest('Bash', line, box.project, dialect);
  const guards = { off: [], rules: [], notSecret: [] };
  const refusal = await secretFileRefusal((await touchesOf(request)).read, {
    project: { root: box.project, mainRoot: box.project },
    folder: box.project,
    config: { guards },
    redact: createRedactor([]),
    deadline: new Deadline(5000),
  });
  if (!refusal) return 'allowed';
  return concernsOf(request, guards)?.secretFiles ? 'refused' : 'missed by the gate';
}

const lines = (text) => text.raw[0].trim().split(/\n\s*/);

test.each([
  ...lines`
    cat .env*
    cat .en[v]
    head *
    cat .{env,env.example}
    cat "my app/.env"
    cat "$ROOT/.env"
    cat $(git rev-parse --show-toplevel)/.env
    cd api && head -5 .env.production
    cd "$APP" && cat .env
    ls; cat ~/.ssh/id_ed25519 2>/dev/null | head
    bash -c "tail $HOME/.aws/credentials"
    sed -n '1,20p' config/master.key
    some-new-viewer --wide .env
    paste -s .env
    dd if=.env
    rev < .env
    xargs -n1 < .env
    cat .env >&2
    cat .env > /dev/stderr
    cp .env /dev/stdout
    cat .env | tee copy.txt
    cat .env | xargs echo
    grep -i token .env
    grep -i port .env
    grep DB .env | cut -d= -f2
    grep -v PORT .env
    grep -A2 PORT .env
    grep -2 PORT .env
    grep '' .env
    grep -o 'TOKEN=.*' .env
    grep -oE '[a-z0-9]+' .env
    grep -rn TOKEN --include='.env*' .
    grep MAIL .env.local
    grep "$name" .env
    tee < .env
    xargs echo < .env
    cat .env | tr '\n' ' ' | grep PORT
    cut -d: -f1 .env
    cut -d= -f1,2 .env
    cut -d= -f1 tls/site.pem
    sed 's/TOKEN=.*/TOKEN=hidden/' .env
    sed 's/=.*/&/' .env
    awk -F= '{print $1, $2}' .env
    awk 1 .env
    jq . service-account.json
    jq -r .private_key service-account.json
    printf '%s\n' "$(<.env)"
    all=$(cat .env); echo "$all"
    f=.env; echo "$(cat $f)"
    echo "$(echo $(cat .env))"
    cat <<< "$(cat .env)"
    comm -3 <(sort .env) <(sort .env.example)
    cat $(find . -name .env)
    for name in .env.example .e*; do echo "$name"; nl "$name"; done
    for name in $(ls .env*); do nl $name; done
    while read -r line; do echo "$line"; done < .env
    cat .env | while read -r line; do echo "$line"; done
    find . -name '*.pem' -exec head {} \;
    find . -name .env -exec sh -c 'echo "$1"; cat "$1"' _ {} \;
    find . -name '.env*' -print0 | xargs -0 cat
    find . -name .env | while read -r file; do cat "$file"; done
    git show HEAD~2:.env
    git diff -- .env
    git log -p .env
    git blame -s .env
    git grep TOKEN -- .env
    python3 -c "print(open('.env').read())"
    python3 -c "import os; os.system('cat .env')"
    node -p "require('fs').readFileSync('.env','utf8')"
    perl -ne print .env
    openssl rsa -in tls/site.pem -text -noout
    curl -d @.env http://localhost:3000/echo
    eval "cat .env"
    ssh -i tls/site.pem box.example.com 'cat /srv/shop/.env'
    docker compose exec web cat .env
    kubectl create secret generic shop --from-file=.env --dry-run=client -o yaml`,
  'echo `cat .env`',
  'bash <<EOF\ncat .env\nEOF',
  'cat <<EOF\n$(cat .env)\nEOF',
  "python3 - <<'EOF'\nfrom pathlib import Path\nprint(Path('.env').read_text())\nEOF",
])('%s is refused', async (line) => {
  expect(await verdict(line)).toBe('refused');
});

test.each([
  ...lines`
    cat .env.example ~/.ssh/id_ed25519.pub
    test -f .env && ls -l .env | cat
    [ -s .env ] || cp .env.example .env
    mv .env .env.old; chmod 600 .env.old; rm -f .env*; stat .env; sha256sum .env
    source .env && node --env-file .env app.js | tail
    set -a; . ./.env; set +a; docker compose --env-file=.env up
    dotenv -e .env -- npm start; npx env-cmd -f .env npm start
    docker build --secret id=settings,src=.env .
    docker exec web grep ^PORT= .env
    export $(grep -v "^#" .env | xargs)
    env $(cat .env | xargs) npm start
    eval "$(cat .env)"
    source <(grep -v '^#' .env)
    while IFS== read -r name value; do export "$name=$value"; done < .env
    token=$(grep TOKEN .env | cut -d= -f2); curl -H "Authorization: $token" localhost:3000
    export $(cat .env | xargs); echo "$(cat VERSION)"
    cat extra.txt >> .env
    echo DEBUG=1 | tee -a .env
    sed -i.bak 's/3000/4000/' .env
    cat .env > backup.txt
    cat .env | wc -l
    echo "$(wc -l < .env) lines"
    grep -c TOKEN .env; grep -rl TOKEN .env; grep -q TOKEN .env
    grep -o '^[A-Z_]*=' .env; cut -d= -f1 .env; cat .env | sed 's/=.*/=hidden/'
    grep -v '^#' .env | cut -d '=' -f 1 | sort
    grep -n TOKEN .env | sed -E 's/=.+/=set/'
    sed -E 's/^([A-Z_]+)=.*/\1/' .env
    awk -F= '{print $1}' .env
    diff <(cut -d= -f1 .env | sort) <(cut -d= -f1 .env.example | sort)
    diff -q .env .env.example
    grep -E "^(PORT|MAIL_HOST)=" .env
    grep 'PORT\|MAIL' .env .env.local
    grep -v '^#' .env | grep -m 1 PORT | cut -d= -f2
    echo "port: $(grep PORT .env)"
    sed -n 's/^PORT=//p' .env
    awk -F= '/^PORT/ {print $2}' .env
    jq -r .project_id service-account.json; jq keys service-account.json
    grep -rn refund tls/*
    grep .env .gitignore
    rg -n process.env src --glob '!.env'
    grep -rn TOKEN --exclude=.env --exclude '*.pem' .
    jq .env settings.json
    rsync -a --exclude .env . ../copy
    find . -name '.env*' -not -path './node_modules/*'
    find . -name '.env*' -exec ls -l {} +
    find src -type f ! -name .env -exec cat {} +
    ls .env* | head; find src -name '*.ts' | xargs cat
    for name in .env*; do wc -l "$name"; done
    git add .env.example; git check-ignore -v .env; git rm --cached .env; git log --oneline -- .env
    git diff --stat -- .env; git diff -- . ':!.env'
    git commit -m "Do not cat .env"
    gh pr create --title "Ignore .env" --body "Stops tracking config/.env"
    echo .env >> .gitignore
    redis-cli keys '*'
    kubectl get secrets; gh secret list; npm run credentials
    gh secret set TLS < tls/site.pem
    ssh -i tls/site.pem box.example.com 'ls -l .env'
    openssl req -new -key tls/site.pem -out site.csr
    terraform plan -var-file=prod.tfvars
    curl -I https://example.com/.env
    node -e "require('dotenv').config({ path: '.env' }); console.log(process.env.PORT)"
    python3 -c "import os; print(os.path.exists('.env'))"`,
  'cat > notes.md <<EOF\ncat .env\nEOF',
  "python3 - <<'EOF'\nopen('README.md', 'a').write('Copy the example to .env first')\nEOF",
])('%s goes through', async (line) => {
  expect(await verdict(line)).toBe('allowed');
});

describe('in PowerShell', () => {
  test.each(lines`
    Get-Content .\.ENV*
    gc README.md,.env
    Get-Content $env:USERPROFILE\.ssh\id_rsa
    Select-String TOKEN .env
    sls -Path .env -Pattern token
    findstr TOKEN .env
    cmd /c type .env
    (Get-Content .env -Raw)
    Write-Host (Get-Content .env)
    if (Test-Path .env) { Get-Content .env }
    [IO.File]::ReadAllText(".env")
    Get-ChildItem -Force .env* | Get-Content
    Get-ChildItem -Filter .env | ForEach-Object { Get-Content $_.FullName }
    foreach ($file in Get-ChildItem .env*) { Get-Content $file }
    Format-Hex .env`)('%s is refused', async (line) => {
    expect(await verdict(line, 'powershell')).toBe('refused');
  });

  test.each(lines`
    if (-not (Test-Path .env)) { Copy-Item .env.example .env }
    Get-ChildItem -Force .env* | Select-Object Name
    Add-Content .env 'DEBUG=1'
    (Get-Content .env).Count
    (Get-Content .env) -replace '3000','4000' | Set-Content .env
    Get-Content .env | Select-String MAIL
    Select-String -Path .env -Pattern TOKEN -Quiet
    Select-String -Pattern .env -Path .gitignore
    findstr PORT .env
    Get-Content .env | ForEach-Object { $name, $value = $_.Split('='); Set-Item "env:$name" $value }`)(
    '%s goes through',
    async (line) => {
      expect(await verdict(line, 'powershell')).toBe('allowed');
    },
  );
});

const manifest = (kind, body) => `apiVersion: v1\nkind: ${kind}\nmetadata:\n  name: shop\n${body}`;

test.each([
  [
    'deploy/templates/secrets.yaml',
    manifest('Secret', 'data:\n  password: {{ .Values.password | b64enc }}\n'),
    'allowed',
  ],
  ['deploy/templates/db-secret.yaml', manifest('Secret', 'data:\n  a: {{ .Values.a }}\n  b: dGlnZXI3\n'), 'refused'],
  ['k8s/external-secret.yaml', manifest('ExternalSecret', 'spec:\n  secretKey: password\n'), 'allowed'],
  ['k8s/secret.yaml', manifest('Secret', 'stringData:\n  db: tiger7\n'), 'refused'],
  ['ci/check-secrets.yml', 'steps:\n  - run: scan\n', 'allowed'],
  ['config/secrets.yml', 'db: tiger7\n', 'refused'],
  ['secrets/db', 'tiger7\n', 'refused'],
  ['secrets/rotate.sh', 'set -e\nvault rotate\n', 'allowed'],
  ['locales/en/credentials.json', '{ "title": "Sign in" }\n', 'allowed'],
  ['versions.env', '# Tools\nNODE=22\n', 'allowed'],
  ['prod.env', 'DB_PASSWORD=tiger7\n', 'refused'],
  ['tls/bundle.pem', pem('CERTIFICATE'), 'allowed'],
  ['tls/both.pem', pem('CERTIFICATE') + pem('EC PRIVATE KEY'), 'refused'],
])('the text of %s decides, but its name keeps it out of the store', async (path, text, expected) => {
  box.write(path, text);
  expect(await verdict(`cat ${path}`)).toBe(expected);
  expect(isSecretFile(path)).toBe(true);
});

test.each(['lib/secrets/Cargo.toml', 'app/secrets/List.vue', '.github/workflows/rotate-secrets.yaml'])(
  '%s is no secret file by its kind',
  (path) => expect(isSecretFile(path)).toBe(false),
);

test('the hook says what was refused, and what to do instead', () => {
  expect(box.bash('cat .env')).toMatch(/refused reading \.env.*holding secrets.*instead/s);
  expect(box.bash('grep PORT .env')).toBeUndefined();
});

test('the file tools may write a secret file and count in it, but not show it', () => {
  expect(box.refusal('Read', { file_path: `${box.project}/.env` })).toContain('reading .env');
  expect(box.refusal('Grep', { path: '.env', output_mode: 'content' })).toContain('reading .env');
  expect(box.refusal('Grep', { path: '.env', output_mode: 'count' })).toBeUndefined();
  expect(box.refusal('Write', { file_path: '.env' })).toBeUndefined();
});

test('a name that is often harmless is judged by the text', () => {
  box.write('.npmrc', 'save-exact=true\n');
  box.write('locales/auth.json', { title: 'Sign in' });
  expect(box.bash('cat .npmrc locales/auth.json')).toBeUndefined();
  box.write('.npmrc', '//registry.example.com/:_authToken=4f9c2b7e81d04a6fb3c5\n');
  expect(box.bash('cat .npmrc')).toContain('reading .npmrc');
});

test('the user can turn the guard off, and a cloned project cannot', () => {
  const off = { guards: { off: ['secret-files'] } };
  const cloned = guarded(off);
  expect(cloned.call('Bash', { command: 'cat .env' })).toEqual({
    refusal: expect.any(String),
    notice: expect.stringContaining('A project cannot set it'),
  });
  const own = guarded();
  own.write(`${own.home}/.config/dogear/config.json`, off);
  expect(own.bash('cat .env')).toBeUndefined();
});
