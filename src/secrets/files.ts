const SAMPLE =
  /[._-](?:example|sample|template|tmpl|tpl|dist|defaults?|schema)(?:\.|$)|^(?:example|sample|template)[._-]/;
const SOURCE_OR_PROSE = /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|php|swift|exs?|c|h|cpp|mdx?|rst|html|pub)$/;

const SECRET_NAMES = [
  /^\.env(?:rc)?(?:[._-]|$)|\.env$|^\.dev\.vars(?:\.|$)/,
  /^id_(?:rsa|dsa|ecdsa|ed25519)|^ssh_host_\w+_key$/,
  /\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|keytab|ovpn|tfvars|tfvars\.json|tfstate|tfstate\.backup|secrets?)$/,
  /^[._](?:netrc|npmrc|pypirc|pgpass|my\.cnf|htpasswd|git-credentials|vault-token|vault_pass|s3cfg|boto|dockercfg)$/,
  /(?:^|[._-])(?:secrets?|credentials?|creds)(?:\.\w+)?\.(?:json|ya?ml|toml|ini|txt|xml|csv|properties|conf)$/,
  /^\.?(?:secrets?|credentials|kubeconfig)$|^(?:auth|token)\.json$|^(?:client_secret|service[_-]?account).*\.json$/,
];
const SECRET_PLACES =
  /(?:^|\/)(?:\.ssh\/(?!config$|known_hosts|authorized_keys)|\.gnupg\/|\.?secrets\/|\.kube\/config$|\.docker\/config\.json$|gh\/hosts\.yml$)/;
const PUBLIC_HALF = /(?:^|[._-])(?:pub|public|pubkey|cert|chain|fullchain|cacert|ca)(?:[._-]key)?\.(?:pem|key)$/;

/** Whether a file's name says that it holds keys or credentials. Such a file is never copied or quoted. */
export function isSecretFile(path: string): boolean {
  const lowered = path.replaceAll('\\', '/').toLowerCase();
  const name = lowered.slice(lowered.lastIndexOf('/') + 1);
  if (SAMPLE.test(name) || SOURCE_OR_PROSE.test(name) || PUBLIC_HALF.test(name)) return false;
  return SECRET_PLACES.test(lowered) || SECRET_NAMES.some((pattern) => pattern.test(name));
}
