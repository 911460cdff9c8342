# The languages that a page's text may be taken for. A detector only picks the nearest of those that it knows,
# so its guess counts only if the text also keeps to the language's letters and has several of these words.
#
#   letters   besides a to z, for the Latin script; all of them for another; none where the script is its own
#   words     common ones that its nearest neighbours lack
#
# Left out are those that text alone does not tell from a neighbour, such as Indonesian and Malay.

en: {letters: "", words: the and of to with for your you this that are is from our we have not by or be at all}
de: {letters: äöüß, words: der die den dem im ihr ihre und nicht für ist wir sie mit auf ein eine uns auch sich von zu bei oder sind wird das}
fr: {letters: àâæçéèêëîïôœùûüÿ, words: les des et est pour dans une nous vous avec sur du au aux pas sont ce nos votre qui}
es: {letters: áéíñóúü, words: el una y los las del con su sus muy nuestro nuestros nuestra hay pero usted más también está}
pt: {letters: áàâãçéêíóôõú, words: não uma em com você são também muito seu sua nosso nossos nossa mais pelo é}
it: {letters: àèéìòù, words: che di il della per sono gli delle nel più anche questo è alla nostri dei}
nl: {letters: éèëïöü, words: het een zijn niet voor wij op bij naar ook deze uw onze wordt je}
sv: {letters: åäöé, words: och är att inte för till från också våra ett på}
da: {letters: æøåé, words: af vores nogle efter hvad blev meget mellem ud os jer}
fi: {letters: äöå, words: että ovat mutta myös kanssa sekä tai joka tämä kun meidän olemme}
pl: {letters: ąćęłńóśźż, words: się jest że oraz dla są przez jak od nasze w z}
cs: {letters: áčďéěíňóřšťúůýž, words: se jsou pro jako nebo také jsme který která ve při}
hu: {letters: áéíóöőúüű, words: és az hogy egy nem meg vagy már csak minden}
ro: {letters: ăâîșțşţ, words: și şi în este pentru sunt cu din pe să}
tr: {letters: çğıöşüâîû, words: ve için ile bir bu daha olarak çok değil gibi}
vi: {words: và của là không được chúng tôi những các với}
ru: {letters: абвгдеёжзийклмнопрстуфхцчшщъыьэюя, words: что это мы вы для или как все его был также и из}
uk: {letters: абвгґдеєжзиіїйклмнопрстуфхцчшщьюя, words: що це ми ви або як та є від також і}
el: {words: και το της για με να του των}
he: {words: של את על עם זה לא אנחנו כל או}
ar: {words: في من على إلى هذا التي عن مع هذه أن}
fa: {words: است این را که با از برای در}
hi: {words: है हैं और के में की से को}
# In these, a word may lie inside another.
ja: {words: の は を に が ます です で と, is_unspaced: true}
zh: {words: 的 是 了 们 們 这 這 在 和, is_unspaced: true}
ko: {words: 는 을 를 니다 의 에 이, is_unspaced: true}
th: {words: และ ที่ การ ของ ใน เป็น, is_unspaced: true}
