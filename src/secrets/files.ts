const SAMPLE =
  /[._-](?:example|sample|template|tmpl|tpl|dist|defaults?|schema)(?:\.|$)|^(?:example|sample|template)[._-]/;
const SOURCE_OR_PROSE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|pyi?|rb|go|rs|java|kts?|scala|clj|cs|fs|php|swift|dart|exs?|erl|hs|lua|zig|[ch](?:pp)?|cc|proto|graphql|s?css|svg|mdx?|rst|adoc|html|pub)$/;
const PROJECT_FILE =
  /^(?:package(?:-lock)?\.json|[jt]sconfig[\w.]*\.json|(?:cargo|pyproject)\.toml|go\.(?:mod|sum)|pom\.xml|(?:chart|kustomization)\.ya?ml|cmakelists\.txt|makefile|dockerfile|readme(?:\.txt)?|\.git(?:ignore|keep|attributes)|\.xcode\.env(?:\.local)?)$|\.(?:csproj|gradle|bazel)$/;
const PUBLIC_HALF = /(?:^|[._-])(?:pub|public|pubkey|cert|chain|fullchain|cacert|ca)(?:[._-]key)?\.(?:pem|key)$/;
const WORKFLOW = /(?:^|\/)\.(?:github|gitea|forgejo)\/(?:workflows|actions)\/.*\.ya?ml$/;

const SECRET_NAMES = [
  /^\.env(?:[._-]|$)|^\.dev\.vars(?:\.|$)/,
  /^id_(?:rsa|dsa|ecdsa|ed25519)|^ssh_host_\w+_key$/,
  /\.(?:key|p8|p12|pfx|ppk|jks|keystore|kdbx|keytab|ovpn|tfstate|tfstate\.backup|secrets?)$/,
  /^[._](?:netrc|pypirc|pgpass|my\.cnf|htpasswd|git-credentials|vault-token|vault_pass|s3cfg|boto|dockercfg)$/,
  /^\.?(?:secrets?|credentials|kubeconfig)$|^client_secret.*\.json$/,
];
const SECRET_PLACES =
  /(?:^|\/)(?:\.ssh\/(?!config$|known_hosts|authorized_keys)|\.gnupg\/|\.kube\/config$|\.docker\/config\.json$|gh\/hosts\.yml$)/;
const OFTEN_PLAIN = /^\.(?:npmrc$|envrc(?:[._-]|$))|\.tfvars(?:\.json)?$|^(?:auth|token)\.json$/;
const LABELLED_NAME =
  /(?:^|[._-])(?:secrets?|credentials?|creds)(?:\.\w+)?\.(?:json|ya?ml|toml|ini|txt|xml|csv|properties|conf)$|^service[_-]?account.*\.json$/;
const LABELLED_FOLDER = /(?:^|\/)\.?secrets\//;
/** Scripts, templates and translations are about secrets far more often than they hold one. */
const ABOUT_SECRETS = /\.(?:sh|bash|ps1|tf|nix|sql|j2|erb|snap)$|(?:^|\/)(?:templates|locales?|i18n)\//;

/**
 * What a name says of a file. Only `secret` is sure; a caller that can read the file may clear the others.
 * `labelled` has a word such as "secret" in its name or folder, and `settings` is a `NAME.env`.
 */
export type Secrecy = 'secret' | 'pem' | 'settings' | 'labelled' | 'often plain';

export function secrecyOf(path: string): Secrecy | undefined {
  const lowered = path.replaceAll('\\', '/').toLowerCase();
  const name = lowered.slice(lowered.lastIndexOf('/') + 1);
  const secrecy = suspicionOf(lowered, name);
  if (!secrecy || WORKFLOW.test(lowered)) return undefined;
  return [SAMPLE, SOURCE_OR_PROSE, PROJECT_FILE, PUBLIC_HALF].some((kind) => kind.test(name)) ? undefined : secrecy;
}

function suspicionOf(path: string, name: string): Secrecy | undefined {
  if (SECRET_PLACES.test(path) || SECRET_NAMES.some((pattern) => pattern.test(name))) return 'secret';
  if (name.endsWith('.pem')) return 'pem';
  if (name.endsWith('.env')) return 'settings';
  if (LABELLED_NAME.test(name) || LABELLED_FOLDER.test(path))
    return ABOUT_SECRETS.test(path) ? 'often plain' : 'labelled';
  return OFTEN_PLAIN.test(name) ? 'often plain' : undefined;
}

/** Whether a file's name says that it may hold keys or credentials. Such a file is never copied or quoted. */
export function isSecretFile(path: string): boolean {
  return secrecyOf(path) !== undefined;
}
