# The names of ../en/names.yaml, and of common fields, in Italian. A model wrote them, and no native speaker has read them.

Home: Home
"Email {}": "Scrivi a {}"
"Call {}": "Chiama {}"
"Share on {}": "Condividi su {}"
"{} video": "Video di {}"
Profile picture: Immagine del profilo
"picture {} of {}": "immagine {} di {}"
"bar {} of {}": "barra {} di {}"
"Select {}": "Seleziona {}"
Select all rows: Seleziona tutte le righe
"Open {}": "Apri {}"
"Toggle {}": "Attiva o disattiva {}"
Previous page: Pagina precedente
Next page: Pagina successiva
Show or hide password: Mostra o nascondi la password
Code character: Carattere del codice
Close: Chiudi
Previous slide: Diapositiva precedente
Next slide: Diapositiva successiva
Collapse or expand card: Comprimi o espandi la scheda
Show card in full screen: Mostra la scheda a schermo intero
Toggle sidebar: Mostra o nascondi la barra laterale
Toggle side panel: Mostra o nascondi il pannello laterale
Remove card: Rimuovi la scheda
Minimize sidebar: Riduci la barra laterale
Toggle navigation: Mostra o nascondi la navigazione
Toggle menu: Mostra o nascondi il menu
Collapse or expand: Comprimi o espandi
Toggle theme: Cambia tema
Back to top: Torna su
More information: Altre informazioni
Email: Email
Search: Cerca
Phone number: Numero di telefono
Password: Password
Menu: Menu
Delete: Elimina
Edit: Modifica
Add: Aggiungi
Settings: Impostazioni
Notifications: Notifiche
Account: Account
Cart: Carrello
Add to cart: Aggiungi al carrello
Download: Scarica
Upload: Carica
Print: Stampa
Share: Condividi
Copy: Copia
Save: Salva
Send: Invia
Refresh: Aggiorna
Filter: Filtra
Help: Aiuto
Information: Informazioni
More options: Altre opzioni
Previous: Precedente
Next: Successivo
Play: Riproduci
Pause: Pausa
Full screen: Schermo intero
Zoom in: Ingrandisci
Zoom out: Riduci
Log out: Esci
Log in: Accedi
Like: Mi piace
Bookmark: Aggiungi ai segnalibri
Attach a file: Allega un file
Calendar: Calendario
Phone: Telefono
Comments: Commenti
Messages: Messaggi
Location: Posizione
List: Elenco
View: Visualizza
Confirm: Conferma
Tools: Strumenti
Reply: Rispondi
Bold: Grassetto
Italic: Corsivo
Underline: Sottolinea
Undo: Annulla
Redo: Ripeti
RSS feed: Feed RSS
Warning: Avviso
Lock: Blocca
Unlock: Sblocca
Sort: Ordina
Language: Lingua
Mute: Disattiva l’audio
Stop: Ferma
Expand: Espandi
Open in a new tab: Apri in una nuova scheda
Copy link: Copia il link
Archive: Archivia
Back: Indietro
Name: Nome
First name: Nome
Last name: Cognome
Username: Nome utente
Address: Indirizzo
City: Città
Country: Paese
Company: Azienda
Message: Messaggio
Subject: Oggetto
Quantity: Quantità
Date: Data
Time: Ora
