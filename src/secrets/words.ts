// The words by which people and programs say that a credential follows.
import { wordSet } from '../text/word-set.ts';

/** Each is the end of a word or of a name such as `DB_PASSWORD`. */
export const PASSWORD_WORDS = [
  'pass(?:word|wd|phrase|code|wort|ord)|pwd?|psw|psk|[_/]pass|pass(?= is )|pass(?<=user(?:name)?:? \\S{1,40} pass)',
  'kennwort|wachtwoord|lösenord|adgangskode|salasana|jelsz(?:ó|av)a?|hasło|hasła|heslo|lozinka|parol[aă]|[sş]ifre(?:si|m)?',
  'mot de passe|mdp|contrase[ñn]a|contrasenya|senha|palavra-passe|kata sandi|mật khẩu',
  'парол[а-я]{1,2}|κωδικός|סיסמה|كلمة (?:المرور|السر)|رمز عبور|पासवर्ड|รหัสผ่าน',
  '密码|密碼|口令|パスワード|暗証番号|비밀번호|비번|암호|패스워드',
].join('|');

/** These also mean other things, and often stand beside a name. */
export const KEY_WORDS = [
  'token|secret|key|schlüssel|sleutel|nyckel|klucz|anahtar[ı]?|clé|jeton|clave|secreto|chave|segredo|chiave|khóa',
  'токен|ключ|секрет|密钥|密鑰|秘钥|金鑰|令牌|トークン|キー|シークレット|토큰|시크릿|키',
].join('|');

/** What follows these is a user's name and then, perhaps, a password. */
export const LOGIN_WORDS = [
  'log(?:ged|ging)?[ -]?in(?:to)?|sign(?:ed)?[ -]?in|authenticate|credentials?|creds',
  'zugangsdaten|anmelden|identifiants|credenciales|credenciais|credenziali|логин|账号|帳號|登录|ログイン|로그인',
].join('|');

/** "Is", "to" and their kind: what comes next is the value. */
export const LINKS = wordSet(
  "is was to be 's ist lautet auf est es é è är er jest je adalah là это будет value default --value --body -b --data --plain --secret-string",
);

/** What comes next is whose the credential is, or where it is kept. */
export const PREPOSITIONS = wordSet(
  'for of on in at from by into under named called user host commit branch see für von im pour de du dans para del en do da per di voor van от для в',
);

/** These leave the meaning of the word before them as it is. */
export const FILLERS = wordSet(
  'now still just simply currently actually always the a an my our type string jetzt maintenant ahora agora ora nu теперь',
);
