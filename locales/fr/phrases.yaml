# The patterns of ../en/phrases.yaml in French. A model wrote them, and no native speaker has read them.

parts:
  AMOUNT: '(?:\d[\d.]*\+?|une?|deux|trois|quatre|cinq|quelques)'
  PEOPLE: '(?:autres? )?(?:personnes?|clients?|visiteurs?|utilisateurs?|acheteurs?|internautes?|voyageurs?)'
  GOODS: '(?:articles?|exemplaires?|pièces?|unités?|chambres?|places?|billets?|produits?)'

patterns:
  stock:
    - '\b(plus que?|reste (plus )?que?|seulement)[ '']${AMOUNT} (${GOODS}\b|(\w+ )?(en stock|disponibles?|restante?s?))|\bil n''en reste (plus )?que?[ '']${AMOUNT}|\b\d{1,2} (${GOODS} )?restante?s?\b'
    - '\b(presque|bientôt) (épuisée?s?|en rupture|complet)|\b(stocks?|quantités?) (très )?(limitée?s?|faibles?|bas)\b|\b(forte demande|très demandée?s?)\b|\bderni(er|ère)s? ${GOODS} (en stock|disponibles?)'
  viewers: ['\b${AMOUNT} ${PEOPLE} (\S+ ){0,2}(regarde|consulte|s''intéresse)(nt)?\b|\b${AMOUNT} ${PEOPLE} .{0,40}(dans leur panier|ont (consulté|vu))|\b(vue?|consultée?) \d+ fois|\bdans ${AMOUNT} paniers']
  activity: ['\bvient d''(acheter|en acheter)|\bvient de (commander|réserver)|\ba (acheté|commandé|réservé)\b.{0,80}\bil y a|\b(achetée?|vendue?|réservée?|commandée?) \d+ fois|\b\d+ (${GOODS} )?vendue?s\b|\b${AMOUNT} ${PEOPLE} (l'')?ont (\w+ )?(acheté|commandé|réservé)|\bderni(er achat|ère réservation)\W+il y a']
  urgency: ['\b(durée|temps|offre) limitée?\b|\bdernière chance|\bderni(ers jours|ères heures)\b(?! de (la|sa) )|\b(dépêchez|hâtez)-vous|\bfaites vite|\baujourd''hui (seulement|uniquement)|\b(se termine|expire) (bientôt|ce soir|aujourd''hui|à minuit)|\bjusqu''à épuisement|\bavant qu''il ne soit trop tard|\bpanier (est )?réservé']
  shame: ['\b(je préfère|j''aime|j''adore) (\S+ )?(payer|rater|manquer|perdre|rester|prendre le risque|passer à côté)|\bje ne? ?''?(veux|aime|souhaite) pas (\S+ ){0,2}(d'')?(économi\w+|réductions?|promo\w*|cadeaux?|gagner|bonnes affaires)|\bje (déteste|renonce à|me fiche|me moque)']
  selling: ['\b(offres?|soldes|promo\w*|réductions?|remises?|prix|command\w+|panier|réservée?|livraison|achet\w+|économis\w+|vente)\b']
  refusal: ['^\W*(non|pas (maintenant|aujourd''hui))\b']
  deadline: ['\b(termine|expire|fin|reste|restante?s?|plus que|réservée?|dans les)\b']
  first_person: ['\b(je|j''|mon|ma|mes|moi)\b']
  own_voice: ['^\W*(je\b|j'')']
  thanks: ['\bmerci\b']
  excuse: ['\b(plus tard|autre fois|déjà|pas intéressée?|continue\w*|invité|regarde|rappel\w+|résilie\w*|refuse)\b']
  declining: ['\b(refuser|je refuse|rejeter|plus tard|ignorer)\b|\bsans accepter|\b(nécessaires|essentiels) (uniquement|seulement)|\b(uniquement|seulement) (\w+ ){0,2}(nécessaires|essentiels)']
  consenting: ['^\W*(oui|ok|d''accord)\b|\b(accepter|j''accepte|autoriser|s''abonner|m''abonne|m''inscris|s''inscrire|profite\w*|obtenir|activer)\b']
  closing: ['^\W*(fermer|annuler|terminé)\b']
  cookies: ['\butilis\w+.{0,40}\bcookies|\bcookies\b.{0,60}\b(consent|accept)']
  tracking: ['\b(audience|publicit\w+|statistiques?|personnalis\w+|partenaires|tout accepter)\b']
  offer: ['\b(réductions?|remises?|code promo|offre spéciale|essai gratuit|abonnez)\b']
  fee: ['\bfrais (de (service|dossier|gestion|traitement|réservation|ménage|transaction|paiement)|d''emballage|administratifs)|\bsupplément\b']
  fees_to_come: ['\b(frais(?! de (port|livraison))|suppléments?)\b']
  opting_out: ['\bsi vous ne (souhaitez|voulez|désirez) pas|^\W*je ne (souhaite|veux) pas (recevoir|être)']
  subscription: ['\b(abonnements?|adhésion|reconduction|renouvel\w+)\b']
  by_asking: ['\b(résili\w+|annul\w+)\b[^.]{0,120}\b(téléphon\w+|appel\w+|courrier|lettre|par écrit|contact(ez|ant))\b']
  by_oneself: ['\b(en ligne|espace client|votre compte|paramètres)\b']
  slipped_in: ['\b(assurance|garantie|protection|don)\b.{0,30}\b(ajoutée? automatiquement|automatiquement ajoutée?)|\bnous avons ajouté .{0,30}\b(assurance|garantie|protection|don)\b']
  counted: ['(?<![\d.])(\d+) ?:? ?(j|jours?|h|heures?|min|minutes?|s|sec|secondes?)(?![a-z])']
  days: ['^j']
  hours: ['^h']
  minutes: ['^m']
  time_of_day: ['\bil y a\b|\b(à|avant|jusqu''à) \d+ ?[h:]']
  paid_extra: ['\b(assurance|garantie|protection|don|emballage cadeau|adhésion|pourboire|essai)\b']
  buying: ['\b(payer|paiement|command\w+|achet\w+|achat|réserv\w+|panier)\b']
  total: ['\b(total|montant|à payer)\b\W{0,20}\d']
  marketing: ['\b(newsletter|infolettre|lettre d''information|offres|promotion\w*|partenaires)\b']
  adds: ['^\W*(oui\W+)?(ajouter|j''ajoute|inclure|protéger)\b']
  fill_in: ['\bvotre (texte|titre|logo|contenu) ici\b']
  meaningless_alt: ['^(une? )?(image|photo|illustration|icône|sans titre|vignette|visuel)([\s_-]*\d+)?$']
  vague_link: ['^((clique[rz]|c''est|par) ici|ici|(ce )?lien|cette page)\W*$']
  generic_link: ['^(en savoir plus|lire (la suite|plus)|voir plus|plus( d''infos?| de détails)?|la suite|détails)\W*$']
  skipping: ['^\W*(aller|passer|accéder|sauter) (directement )?au contenu']
  pausing: ['\b(pause|arrêter|lecture|lire)\b']
  searching: ['\b((re)?cherche\w*|filtrer|trouver)\b']
