# The names of ../en/names.yaml, and of common fields, in Dutch. A model wrote them, and no native speaker has read them.

Home: Home
"Email {}": "E-mail {}"
"Call {}": "Bel {}"
"Share on {}": "Delen op {}"
"{} video": "{}-video"
Profile picture: Profielfoto
"picture {} of {}": "afbeelding {} van {}"
"bar {} of {}": "balk {} van {}"
"Select {}": "{} selecteren"
Select all rows: Alle rijen selecteren
"Open {}": "{} openen"
"Toggle {}": "{} wisselen"
Previous page: Vorige pagina
Next page: Volgende pagina
Show or hide password: Wachtwoord tonen of verbergen
Code character: Teken van de code
Close: Sluiten
Previous slide: Vorige dia
Next slide: Volgende dia
Collapse or expand card: Kaart in- of uitklappen
Show card in full screen: Kaart op volledig scherm tonen
Toggle sidebar: Zijbalk tonen of verbergen
Toggle side panel: Zijpaneel tonen of verbergen
Remove card: Kaart verwijderen
Minimize sidebar: Zijbalk verkleinen
Toggle navigation: Navigatie tonen of verbergen
Toggle menu: Menu tonen of verbergen
Collapse or expand: In- of uitklappen
Toggle theme: Thema wisselen
Back to top: Naar boven
More information: Meer informatie
Email: E-mail
Search: Zoeken
Phone number: Telefoonnummer
Password: Wachtwoord
Menu: Menu
Delete: Verwijderen
Edit: Bewerken
Add: Toevoegen
Settings: Instellingen
Notifications: Meldingen
Account: Account
Cart: Winkelwagen
Add to cart: In winkelwagen
Download: Downloaden
Upload: Uploaden
Print: Afdrukken
Share: Delen
Copy: Kopiëren
Save: Opslaan
Send: Verzenden
Refresh: Vernieuwen
Filter: Filteren
Help: Help
Information: Informatie
More options: Meer opties
Previous: Vorige
Next: Volgende
Play: Afspelen
Pause: Pauzeren
Full screen: Volledig scherm
Zoom in: Inzoomen
Zoom out: Uitzoomen
Log out: Uitloggen
Log in: Inloggen
Like: Vind ik leuk
Bookmark: Bladwijzer
Attach a file: Bestand bijvoegen
Calendar: Kalender
Phone: Telefoon
Comments: Reacties
Messages: Berichten
Location: Locatie
List: Lijst
View: Bekijken
Confirm: Bevestigen
Tools: Hulpmiddelen
Reply: Beantwoorden
Bold: Vet
Italic: Cursief
Underline: Onderstrepen
Undo: Ongedaan maken
Redo: Opnieuw
RSS feed: RSS-feed
Warning: Waarschuwing
Lock: Vergrendelen
Unlock: Ontgrendelen
Sort: Sorteren
Language: Taal
Mute: Dempen
Stop: Stoppen
Expand: Uitvouwen
Open in a new tab: Openen in een nieuw tabblad
Copy link: Link kopiëren
Archive: Archiveren
Back: Terug
Name: Naam
First name: Voornaam
Last name: Achternaam
Username: Gebruikersnaam
Address: Adres
City: Plaats
Country: Land
Company: Bedrijf
Message: Bericht
Subject: Onderwerp
Quantity: Aantal
Date: Datum
Time: Tijd
