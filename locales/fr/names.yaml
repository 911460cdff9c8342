# The names of ../en/names.yaml, and of common fields, in French. A model wrote them, and no native speaker has read them.

Home: Accueil
"Email {}": "Écrire à {}"
"Call {}": "Appeler le {}"
"Share on {}": "Partager sur {}"
"{} video": "Vidéo {}"
Profile picture: Photo de profil
"picture {} of {}": "image {} sur {}"
"bar {} of {}": "barre {} sur {}"
"Select {}": "Sélectionner {}"
Select all rows: Sélectionner toutes les lignes
"Open {}": "Ouvrir {}"
"Toggle {}": "Basculer {}"
Previous page: Page précédente
Next page: Page suivante
Show or hide password: Afficher ou masquer le mot de passe
Code character: Caractère du code
Close: Fermer
Previous slide: Diapositive précédente
Next slide: Diapositive suivante
Collapse or expand card: Réduire ou développer la carte
Show card in full screen: Afficher la carte en plein écran
Toggle sidebar: Afficher ou masquer la barre latérale
Toggle side panel: Afficher ou masquer le panneau latéral
Remove card: Retirer la carte
Minimize sidebar: Réduire la barre latérale
Toggle navigation: Afficher ou masquer la navigation
Toggle menu: Afficher ou masquer le menu
Collapse or expand: Réduire ou développer
Toggle theme: Changer de thème
Back to top: Retour en haut
More information: Plus d’informations
Email: E-mail
Search: Rechercher
Phone number: Numéro de téléphone
Password: Mot de passe
Menu: Menu
Delete: Supprimer
Edit: Modifier
Add: Ajouter
Settings: Paramètres
Notifications: Notifications
Account: Compte
Cart: Panier
Add to cart: Ajouter au panier
Download: Télécharger
Upload: Importer
Print: Imprimer
Share: Partager
Copy: Copier
Save: Enregistrer
Send: Envoyer
Refresh: Actualiser
Filter: Filtrer
Help: Aide
Information: Informations
More options: Plus d’options
Previous: Précédent
Next: Suivant
Play: Lire
Pause: Mettre en pause
Full screen: Plein écran
Zoom in: Zoom avant
Zoom out: Zoom arrière
Log out: Se déconnecter
Log in: Se connecter
Like: J’aime
Bookmark: Ajouter aux favoris
Attach a file: Joindre un fichier
Calendar: Calendrier
Phone: Téléphone
Comments: Commentaires
Messages: Messages
Location: Emplacement
List: Liste
View: Afficher
Confirm: Confirmer
Tools: Outils
Reply: Répondre
Bold: Gras
Italic: Italique
Underline: Souligner
Undo: Annuler
Redo: Rétablir
RSS feed: Flux RSS
Warning: Avertissement
Lock: Verrouiller
Unlock: Déverrouiller
Sort: Trier
Language: Langue
Mute: Couper le son
Stop: Arrêter
Expand: Agrandir
Open in a new tab: Ouvrir dans un nouvel onglet
Copy link: Copier le lien
Archive: Archiver
Back: Retour
Name: Nom
First name: Prénom
Last name: Nom de famille
Username: Nom d’utilisateur
Address: Adresse
City: Ville
Country: Pays
Company: Entreprise
Message: Message
Subject: Objet
Quantity: Quantité
Date: Date
Time: Heure
