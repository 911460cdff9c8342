# The patterns of ../en/phrases.yaml in German. A model wrote them, and no native speaker has read them.

parts:
  AMOUNT: '(?:\d[\d.]*\+?|ein(?:e[rs]?|s)?|zwei|drei|vier|fünf|wenige|ein paar)'
  PEOPLE: '(?:(?:andere |weitere )?(?:personen|person|leute|menschen|kund\w+|besucher\w*|nutzer\w*|käufer\w*|gäste|reisende)|andere)'
  GOODS: '(?:stück|stk\.?|artikel|exemplare?|zimmer|plätze|platz|tickets?|paar|produkte?)'

patterns:
  stock:
    - '\bnur noch ${AMOUNT} (${GOODS}\b|(\w+ )?(auf lager|verfügbar|übrig|vorrätig|lieferbar|frei|da)\b)(?<!(tage|stunden|minuten) verfügbar)|\bnoch \d{1,2} (${GOODS} )?(auf lager|übrig|vorrätig)'
    - '\b(fast|bald|beinahe) (ausverkauft|vergriffen|ausgebucht|weg)\b|\b(geringer|niedriger|knapper) (lager)?bestand|\b(begrenzte|limitierte) (stückzahl|menge|verfügbarkeit)|\bhohe nachfrage|\b(sehr|stark) gefragt|\bletzte[rs]? ${GOODS}\b'
  viewers:
    - '\b${AMOUNT} ${PEOPLE} (\S+ ){0,3}(sehen|schauen|betrachten|beobachten|sieht|schaut|interessieren)\b|\b(sehen|schauen|betrachten) (\S+ ){0,3}${AMOUNT} ${PEOPLE}|\b${AMOUNT} ${PEOPLE} haben .{0,50}(warenkorb|angesehen|merkliste)|\bin ${AMOUNT} warenkörben|\b\d+[ -]?mal angesehen'
  activity:
    - '(?<!\b(sie|du|ich|wir) )\bhat (\S+ ){0,6}(gerade|soeben|eben|vor \d+ \w+) (\S+ ){0,5}(gekauft|bestellt|gebucht)|\b\d+[ -]?(mal|x) (\S+ ){0,5}(gekauft|verkauft|bestellt|gebucht)|\b${AMOUNT} ${PEOPLE} haben .{0,60}(gekauft|bestellt|gebucht)|\bzuletzt (gekauft|gebucht|bestellt)\W+vor|\b(gerade|soeben) (gekauft|gebucht)'
  urgency:
    - '\bnur (noch )?(heute|für kurze zeit|kurze zeit|dieses wochenende|bis mitternacht)\b|\bletzte chance|\bzeitlich (begrenzt|befristet)e?s? angebot|\bsolange (der )?vorrat reicht|\bendet (bald|heute|in kürze|um mitternacht)|\b(beeil dich|beeilen sie sich|schnell sein|(jetzt|schnell) zugreifen|die zeit läuft)|\bbevor es zu spät ist|\b(warenkorb|artikel|bestellung) (\S+ ){0,5}reserviert'
  shame:
    - '\bich (\S+ ){0,3}(lieber|gerne?) (\S+ ){0,2}(vollen|mehr|zu viel|teuer|normalpreis|arm|uninformiert|dumm)|\bich (will|möchte|mag|brauche) (\S+ ){0,2}(nicht|kein\w*) (\S+ ){0,2}(sparen|rabatte?|geld|geschenke?|schnäppchen|gutscheine?|gewinnen|vorteile)|\bich (hasse|verzichte (\S+ )?auf)|\bich (\S+ ){0,3}(verpass\w+|risiko)|\b(ist|sind) mir (\S+ )?egal'
  selling: ['\b(angebot\w*|aktion\w*|rabatt\w*|gutschein\w*|preis\w*|bestell\w+|warenkorb|kasse|reserviert|versand\w*|lieferung|kaufen|sparen|endet)\b']
  refusal: ['^\W*(nein|nö|(jetzt|heute) nicht|nicht jetzt)\b']
  deadline: ['\b(endet|läuft|noch|verbleibend\w*|reserviert|innerhalb|gültig)\b']
  first_person: ['\b(ich|mir|mich|mein\w*)\b']
  own_voice: ['^\W*ich\b']
  thanks: ['\b(danke|vielen dank)\b']
  excuse: ['\b(später|andermal|bereits|schon|kein interesse|nicht interessiert|weiter|fortfahren|gast|umsehen|erinnern?e?|kündigen|zustimmen|stimme)\b']
  declining: ['\b(ablehnen|verweigern|später|überspringen)\b|\bnur (\w+ )?(notwendige|erforderliche|essenzielle)|\bohne (zustimmung|einwilligung)']
  consenting: ['^\W*(ja|ok)\b|\b(akzeptieren|zustimmen|annehmen|erlauben|zulassen|einverstanden|abonnieren|anmelden|sichern|aktivieren)\b']
  closing: ['\b(schließen|abbrechen|fertig)\b']
  cookies: ['\b(verwende[nt]|nutz(en|t)|setz(en|t))\b.{0,40}\bcookies|\bcookies\b.{0,60}\b(einwillig|zustimm|akzeptier)']
  tracking: ['\b(analyse\w*|werbung|werbe\w+|statistik\w*|personalisier\w+|partner\w*|alle (akzeptieren|annehmen|zulassen))\b']
  offer: ['\b(rabatt\w*|gutschein\w*|sonderangebot\w*|gratis|kostenlos testen|abonnieren)\b']
  fee: ['\b(service|bearbeitungs|buchungs|verwaltungs|transaktions|verpackungs|reinigungs|zahlungs|vorverkaufs)-?(gebühr|pauschale|entgelt)|\b\w*(zuschlag|aufschlag)\b']
  fees_to_come: ['(gebühr|pauschale|entgelt|zuschlag|aufschlag)']
  opting_out: ['\b(wenn|falls) (sie|du) (\S+ ){0,3}(keine?n?|nicht) .{0,50}(erhalten|möchte|wünsch)|^\W*ich (möchte|will|wünsche) keine?n? ']
  subscription: ['\b(abos?|abonnements?|mitgliedschaft|verlängert sich)\b']
  by_asking: ['\b(kündigung|kündigen|gekündigt)\b[^.]{0,120}\b(telefonisch|telefon|anruf\w*|rufen|schriftlich|per (post|brief|fax)|hotline)\b|\b(telefonisch|schriftlich|per (post|brief|fax))\b[^.]{0,60}\b(kündigen|gekündigt)']
  by_oneself: ['\b(online|kundenkonto|ihrem konto|deinem konto|einstellungen|kündigungsbutton)\b']
  slipped_in: ['(versicherung|garantie|schutz|mitgliedschaft|spende).{0,30}\bautomatisch hinzugefügt|\bwir haben .{0,40}(versicherung|garantie|schutz|spende).{0,30}hinzugefügt']
  counted: ['(?<![\d.])(\d+) ?:? ?(tagen?|tage?|std|stunden?|min|minuten?|sek|sekunden?)(?![a-z])']
  days: ['^t']
  hours: ['^st']
  minutes: ['^m']
  time_of_day: ['\bvor \d|\d ?uhr\b']
  paid_extra: ['(versicherung|garantie|schutz|spende|geschenkverpackung|mitgliedschaft|trinkgeld|probeabo)']
  buying: ['\b(zahl\w+|bezahlen|kasse|bestell\w+|kaufen|buch(en|ung)|warenkorb|spenden)\b']
  total: ['\b(gesamt\w*|summe|zu zahlen)\b\W{0,20}\d']
  marketing: ['\b(newsletter\w*|werbung|werbe\w+|angebote|partner\w*)\b']
  adds: ['\b(hinzufügen|hinzubuchen|dazu|absichern|schützen)\b']
  fill_in: ['\b(ihr|dein)e? (text|titel|überschrift|logo) hier\b|\bhier steht (ihr|dein|ein) text|\bblindtext\b']
  meaningless_alt: ['^(ein )?(bild|foto|grafik|abbildung|symbol|platzhalter|unbenannt|vorschaubild)([\s_-]*\d+)?$']
  vague_link: ['^(hier( klicken| entlang)?|klick(e|en sie)? hier|diese[rn] link|diese seite)\W*$']
  generic_link: ['^(mehr( (erfahren|lesen|dazu|infos?|informationen|anzeigen))?|weiterlesen|weitere informationen)\W*$']
  skipping: ['\b(zum (haupt)?inhalt|überspringen)\b']
  pausing: ['\b(pausieren|anhalten|stopp(en)?|abspielen)\b']
  searching: ['such(e|en|begriff)|\b(finden|filtern)\b']
