# The patterns of ../en/phrases.yaml in Dutch. A model wrote them, and no native speaker has read them.

parts:
  AMOUNT: '(?:\d[\d.]*\+?|één|twee|drie|vier|vijf|enkele|een paar)'
  PEOPLE: '(?:(?:andere )?(?:mensen|personen|persoon|klanten|bezoekers?|gebruikers?|kopers|reizigers|gasten)|anderen)'
  GOODS: '(?:stuks?|artikel(?:en)?|exempla(?:ar|ren)|kamers?|plaats(?:en)?|plekken|tickets?|producten)'

patterns:
  stock:
    - '\b(nog (maar|slechts)|slechts) ${AMOUNT} (${GOODS}\b|(\w+ )?(op voorraad|beschikbaar|over|vrij)\b)(?<!(dagen|uur|minuten) (over|beschikbaar))|\bnog \d{1,2} (${GOODS} )?(op voorraad|over)\b|\blaatste (stuks|exemplaren|plaatsen|kamers?|tickets)\b'
    - '\bbijna (uitverkocht|op|vol(geboekt)?)\W*$|\bbijna uitverkocht|\b(beperkte|lage) (voorraad|beschikbaarheid)|\b(veel vraag|erg gewild|zeer gewild)\b|\bop ?(=|is) ?op\b'
  viewers: ['\b${AMOUNT} ${PEOPLE} (\S+ ){0,2}(bekijk(en|t)|kijk(en|t)|bekeken)\b|\b(bekijken|kijken) (\S+ ){0,2}${AMOUNT} ${PEOPLE}|\b${AMOUNT} ${PEOPLE} hebben .{0,50}(winkelwagen|winkelmand|bekeken)|\b\d+ ?(keer|x) bekeken']
  activity: ['\bheeft (\S+ ){0,4}(zojuist|net|zonet) (\S+ ){0,5}(gekocht|besteld|geboekt)|\b(kocht|bestelde|boekte) (zojuist|net|\d+ \w+ geleden)|\b\d+ ?(keer|x) (\S+ ){0,4}(gekocht|verkocht|besteld|geboekt)|\b${AMOUNT} ${PEOPLE} (kochten|bestelden|boekten|hebben .{0,50}(gekocht|besteld|geboekt))|\b(laatst|zojuist) (gekocht|geboekt|verkocht)']
  urgency: ['\balleen (nog )?(vandaag|dit weekend)\b|\blaatste kans|\b(tijdelijke (aanbieding|actie)|beperkte tijd)|\bzolang de voorraad strekt|\b(eindigt|verloopt) (binnenkort|vandaag|vanavond|om middernacht)|\b(wees er snel bij|haast je|schiet op|mis het niet)\b|\bvoordat het te laat is|\bwinkel(wagen|mand)\w* (\S+ ){0,4}gereserveerd']
  shame: ['\bik (\S+ ){0,2}(liever|graag) (\S+ ){0,2}(volle|volledige|meer|te veel|mis)|\bik (wil|hoef|hou|houd) (\S+ )?(niet|geen) (\S+ ){0,2}(bespar\w+|korting\w*|geld|cadeaus?|voordeel|winnen|aanbiedingen)|\bik (haat|neem het risico|loop (\S+ ){0,3}mis)|\b(kan|kunnen) me niets? schelen']
  selling: ['\b(aanbieding\w*|actie\w*|korting\w*|prijs|bestel\w*|winkel(wagen|mand)\w*|gereserveerd|verzending|bezorg\w+|koop|kopen|bespaar)\b']
  refusal: ['^\W*(nee|neen|niet nu|nu niet)\b']
  deadline: ['\b(eindigt|verloopt|nog|resterend\w*|gereserveerd|binnen)\b']
  first_person: ['\b(ik|mij|me|mijn)\b']
  own_voice: ['^\W*ik\b']
  thanks: ['\b(bedankt|dank (je|u)|dankjewel)\b']
  excuse: ['\b(later|andere keer|al|geen interesse|niet geïnteresseerd|verder|doorgaan|gast|rondkijken|opzeggen)\b']
  declining: ['\b(weiger\w*|afwijzen|later|overslaan|niet akkoord)\b|\balleen (\w+ )?(noodzakelijke?|essentiële|functionele)|\bzonder (te )?accepteren']
  consenting: ['^\W*(ja|ok|oké|akkoord)\b|\b(accepte\w+|toestaan|aanmelden|inschrijven|abonneren|claim|activeren)\b']
  closing: ['\b(sluit(en)?|annuleren|klaar)\b']
  cookies: ['\b(gebruik\w*|plaats\w*)\b.{0,40}\bcookies|\bcookies\b.{0,60}\b(toestemming|akkoord|accepte)']
  tracking: ['\b(analy\w+|advertenties?|reclame|statistiek\w*|personalis\w+|gepersonaliseerde|partners|derden|alles? (cookies )?(accepteren|toestaan))\b']
  offer: ['\b(korting\w*|waardebon|speciale aanbieding|gratis proberen|schrijf je in)\b']
  fee: ['\b(service|administratie|boekings|reserverings|transactie|verwerkings|schoonmaak|verpakkings|dossier)kosten|\b\w*toeslag\b']
  fees_to_come: ['(?<!verzend|bezorg)kosten|toeslag']
  opting_out: ['\b(als|indien) (je|u) (\S+ ){0,2}(geen|niet) .{0,50}(ontvangen|wilt?|wenst)|^\W*ik (wil|wens) geen ']
  subscription: ['\b(abonnement\w*|lidmaatschap|verlengd)\b']
  by_asking: ['\b(opzeg\w+|op te zeggen|opgezegd)\b[^.]{0,120}\b(telefonisch|bel(len)?|schriftelijk|per (post|brief)|contact)\b|\b(telefonisch|schriftelijk|per (post|brief))\b[^.]{0,60}\b(opzeggen|opgezegd|op te zeggen)']
  by_oneself: ['\b(online|(je|uw) account|instellingen)\b']
  slipped_in: ['(verzekering|garantie|bescherming|donatie).{0,30}\bautomatisch toegevoegd|\bwe hebben .{0,40}(verzekering|garantie|bescherming|donatie).{0,30}toegevoegd']
  counted: ['(?<![\d.])(\d+) ?:? ?(d|dag(?:en)?|u|uur|uren|min|minu(?:ut|ten)|s|sec|seconden?)(?![a-z])']
  days: ['^d']
  hours: ['^u']
  minutes: ['^m']
  time_of_day: ['\bgeleden\b|\b(om|voor|tot) \d+[:.]\d\d']
  paid_extra: ['(verzekering|garantie|bescherming|donatie|cadeauverpakking|lidmaatschap|fooi|proefabonnement)']
  buying: ['\b(beta\w+|afrekenen|bestel\w*|kopen|boek(en|ing)|winkel(wagen|mand)\w*)\b']
  total: ['\b(totaal\w*|te betalen)\b\W{0,20}\d']
  marketing: ['\b(nieuwsbrief|aanbiedingen|acties|reclame|partners)\b']
  adds: ['\b(toevoegen|voeg|bescherm)\b']
  fill_in: ['\b(jouw|uw|je) (tekst|titel|logo) hier\b|\bhier komt (de |een |uw )?tekst']
  meaningless_alt: ['^(een )?(afbeelding|foto|plaatje|pictogram|icoon|naamloos|miniatuur)([\s_-]*\d+)?$']
  vague_link: ['^(klik hier|hier( klikken)?|deze (link|pagina))\W*$']
  generic_link: ['^(lees (meer|verder)|meer( (lezen|weten|info|informatie))?|bekijk meer|verder lezen)\W*$']
  skipping: ['\bnaar (de )?(hoofd)?inhoud|\boverslaan\b']
  pausing: ['\b(pauze\w*|stop(pen)?|afspelen)\b']
  searching: ['\b(zoek\w*|filter\w*|vind)\b']
