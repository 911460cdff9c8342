# The patterns of ../en/phrases.yaml in Italian. A model wrote them, and no native speaker has read them.

parts:
  AMOUNT: '(?:\d[\d.]*\+?|un[oa]?|due|tre|quattro|cinque|poch[ie])'
  PEOPLE: '(?:altr[ie] )?(?:person[ae]|client[ei]|visitator[ei]|utent[ei]|acquirenti|viaggiatori)'
  GOODS: '(?:pezz[oi]|pz\.?|articol[oi]|unità|camer[ae]|post[oi]|bigliett[oi]|prodott[oi])'

patterns:
  stock:
    - '\b((ne )?(resta|rimane|restano|rimangono) (solo|soltanto)) ${AMOUNT}\b(?! (giorn|or[ae]|minut|second|passagg)|:)|\b(solo|soltanto|ancora) ${AMOUNT} (${GOODS} )?(disponibil[ei]|rimast[oiae]|in magazzino|in stock)|\bultim[ie] (\d+ )?(pezzi|posti|biglietti|camere)'
    - '\bquasi (esaurit[oiae]|finit[oiae])|\bin esaurimento|\b(scorte|quantità|disponibilità|posti) (molto )?(limitat[aei]|bass[ae])|\bpochi pezzi|\b(molto richiest[oiae]|(forte|alta) (domanda|richiesta))|\ba ruba\b'
  viewers: ['\b${AMOUNT} ${PEOPLE} (\S+ ){0,2}(guardando|visualizzando|guardano|interessat[ie]|hanno (visto|visualizzato))\b|\b${AMOUNT} ${PEOPLE} .{0,40}nel (loro )?carrello|\bvisto \d+ volte|\bin ${AMOUNT} carrelli']
  activity: ['\bha appena (acquistato|comprato|ordinato|prenotato)|\bha (acquistato|comprato|prenotato)\b.{0,80} fa\b|\b(acquistat|vendut|prenotat)[oa] \d+ volte|\b\d+ (${GOODS} )?vendut[ie]\b|\b${AMOUNT} ${PEOPLE} (\S+ )?hanno (\w+ )?(acquistato|comprato|prenotato)|\bultim[oa] (acquisto|prenotazione)\b.{0,20} fa\b']
  urgency: ['\b(tempo|offerta|periodo) limitat[oa]|\bultima (occasione|possibilità|chance)|\bultim(i giorni|e ore)\W*$|\b(affrettati|sbrigati|affrettatevi)\b|\bsolo (per )?oggi\b|\b(termina|scade|finisce) (presto|a breve|oggi|stasera|a mezzanotte)|\bfino a(d)? esaurimento|\bprima che (finisca|sia troppo tardi)|\bcarrello (è )?riservato']
  shame: ['\b(preferisco|mi piace|adoro|voglio) (\S+ )?(pagare (\w+ ){0,2}(più|pieno|intero)|perder\w+|rischiare|correre il rischio)|\bnon (voglio|mi piace|mi piacciono|mi interessa(no)?|ho bisogno di) (\S+ ){0,2}(risparmi\w+|scont[oi]|regal[oi]|offert[ae]|vincere|soldi)|\bpreferisco non (risparmiare|vincere)|\b(odio|rinuncio a\w*|non mi importa)\b']
  selling: ['\b(offert[ae]|saldi|scont[oi]|coupon|prezzo|promo\w*|ordin\w+|carrello|riservat[oa]|spedizione|consegna|acquist\w+|risparmi\w+)\b']
  refusal: ['^\W*(no|non ora|non adesso)\b']
  deadline: ['\b(termina|scade|finisce|rimast[oiae]|restano|mancano|riservat[oa]|entro)\b']
  first_person: ['\b(io|mi|mio|mia|preferisco|voglio|sono|ho)\b']
  own_voice: ['^\W*(io\b|(non )?(preferisco|voglio|mi|odio|rinuncio)\b)']
  thanks: ['\bgrazie\b']
  excuse: ['\b(più tardi|dopo|altra volta|già|non (mi interessa|sono interessat[oa])\W*$|continua\w*|ospite|disdire|annullare)\b']
  declining: ['\b(rifiuta\w*|nega|più tardi|salta|non accetto)\b|\bsolo (\w+ ){0,2}(necessari|essenziali|tecnici)|\bsenza accettare']
  consenting: ['^\W*(sì|ok|voglio)\b|\b(accett[ao]|consenti|acconsento|iscriv\w+|ottieni|attiva)\b']
  closing: ['^\W*(chiudi|annulla|fatto)\b']
  cookies: ['\b(usa|usiamo|utilizz\w+)\b.{0,40}\bcookie|\bcookie\b.{0,60}\b(consens|accett)']
  tracking: ['\b(analisi|analitic\w+|pubblicit\w+|profilazione|personalizz\w+|partner|terze parti|accetta tutt[io])\b']
  offer: ['\b(scont[oi]|coupon|buono|offerta speciale|prova gratuita|iscriviti)\b']
  fee: ['\b(spese|cost[oi]|commission[ei]|diritti) (di (servizio|gestione|prenotazione|pulizia|prevendita|imballaggio|pagamento)|amministrativ[ei])|\b(supplemento|sovrapprezzo)\b']
  fees_to_come: ['\b(spese(?! di spedizione)|commission[ei]|supplement[oi]|sovrapprezzo|costi)\b']
  opting_out: ['\bse non (desideri|vuoi|desidera) ricevere|^\W*non (desidero|voglio) ricevere']
  subscription: ['\b(abbonament[oi]|iscrizione|rinnov\w+)\b']
  by_asking: ['\b(disdi\w+|disdetta|annull\w+|recede\w+|recesso)\b[^.]{0,120}\b(chiam\w+|telefon\w+|raccomandata|per iscritto|lettera|contatt\w+)\b']
  by_oneself: ['\b(online|tuo account|area (clienti|personale|riservata)|impostazioni)\b']
  slipped_in: ['\b(assicurazione|garanzia|protezione|donazione)\b.{0,30}\baggiunt[oa] automaticamente|\babbiamo aggiunto .{0,30}(assicurazione|garanzia|protezione|donazione)']
  counted: ['(?<![\d.])(\d+) ?:? ?(g|gg|giorn[oi]|h|or[ae]|min|minut[oi]|s|sec|second[oi])(?![a-z])']
  days: ['^g']
  hours: ['^[ho]']
  minutes: ['^m']
  time_of_day: ['\bfa\b|\b(alle|le ore) \d']
  paid_extra: ['(assicurazione|garanzia|protezione|donazione|confezione regalo|abbonamento|mancia)']
  buying: ['\b(paga\w*|ordin\w+|acquist\w+|prenot\w+|carrello|cassa)\b']
  total: ['\b(totale|importo|da pagare)\b\W{0,20}\d']
  marketing: ['\b(newsletter|offerte|promozion\w+|commerciali|partner)\b']
  adds: ['^\W*(sì\W+)?(aggiung\w+|includ\w+|protegg\w+)\b']
  fill_in: ['\btuo (testo|titolo|logo|contenuto) qui\b']
  meaningless_alt: ['^(un[a''] ?)?(immagine|foto|fotografia|figura|grafica|icona|senza titolo|miniatura)([\s_-]*\d+)?$']
  vague_link: ['^((clicca|fai clic|premi|cliccare) qui|qui|qua|questo link|questa pagina)\W*$']
  generic_link: ['^((leggi|scopri|vedi) (di più|tutto|altro)|(maggiori|ulteriori) informazioni|continua( a leggere)?|altro|dettagli)\W*$']
  skipping: ['^\W*(salta|vai|passa) al contenuto']
  pausing: ['\b(pausa|ferma|interrompi|riproduci)\b']
  searching: ['\b((ri)?cerca|filtra|trova)\b']
