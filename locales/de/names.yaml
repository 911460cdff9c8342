# The names of ../en/names.yaml, and of common fields, in German. A model wrote them, and no native speaker has read them.

Home: Startseite
"Email {}": "E-Mail an {}"
"Call {}": "{} anrufen"
"Share on {}": "Auf {} teilen"
"{} video": "{}-Video"
Profile picture: Profilbild
"picture {} of {}": "Bild {} von {}"
"bar {} of {}": "Balken {} von {}"
"Select {}": "{} auswählen"
Select all rows: Alle Zeilen auswählen
"Open {}": "{} öffnen"
"Toggle {}": "{} umschalten"
Previous page: Vorherige Seite
Next page: Nächste Seite
Show or hide password: Passwort ein- oder ausblenden
Code character: Zeichen des Codes
Close: Schließen
Previous slide: Vorherige Folie
Next slide: Nächste Folie
Collapse or expand card: Karte ein- oder ausklappen
Show card in full screen: Karte im Vollbild anzeigen
Toggle sidebar: Seitenleiste ein- oder ausblenden
Toggle side panel: Seitenbereich ein- oder ausblenden
Remove card: Karte entfernen
Minimize sidebar: Seitenleiste verkleinern
Toggle navigation: Navigation ein- oder ausblenden
Toggle menu: Menü ein- oder ausblenden
Collapse or expand: Ein- oder ausklappen
Toggle theme: Farbschema wechseln
Back to top: Nach oben
More information: Weitere Informationen
Email: E-Mail
Search: Suchen
Phone number: Telefonnummer
Password: Passwort
Menu: Menü
Delete: Löschen
Edit: Bearbeiten
Add: Hinzufügen
Settings: Einstellungen
Notifications: Benachrichtigungen
Account: Konto
Cart: Warenkorb
Add to cart: In den Warenkorb
Download: Herunterladen
Upload: Hochladen
Print: Drucken
Share: Teilen
Copy: Kopieren
Save: Speichern
Send: Senden
Refresh: Aktualisieren
Filter: Filtern
Help: Hilfe
Information: Informationen
More options: Weitere Optionen
Previous: Zurück
Next: Weiter
Play: Abspielen
Pause: Pausieren
Full screen: Vollbild
Zoom in: Vergrößern
Zoom out: Verkleinern
Log out: Abmelden
Log in: Anmelden
Like: Gefällt mir
Bookmark: Merken
Attach a file: Datei anhängen
Calendar: Kalender
Phone: Telefon
Comments: Kommentare
Messages: Nachrichten
Location: Standort
List: Liste
View: Anzeigen
Confirm: Bestätigen
Tools: Werkzeuge
Reply: Antworten
Bold: Fett
Italic: Kursiv
Underline: Unterstreichen
Undo: Rückgängig
Redo: Wiederholen
RSS feed: RSS-Feed
Warning: Warnung
Lock: Sperren
Unlock: Entsperren
Sort: Sortieren
Language: Sprache
Mute: Stummschalten
Stop: Stoppen
Expand: Erweitern
Open in a new tab: In neuem Tab öffnen
Copy link: Link kopieren
Archive: Archivieren
Back: Zurück
Name: Name
First name: Vorname
Last name: Nachname
Username: Benutzername
Address: Adresse
City: Ort
Country: Land
Company: Firma
Message: Nachricht
Subject: Betreff
Quantity: Menge
Date: Datum
Time: Uhrzeit
