# The names of ../en/names.yaml, and of common fields, in Spanish. A model wrote them, and no native speaker has read them.

Home: Inicio
"Email {}": "Escribir a {}"
"Call {}": "Llamar al {}"
"Share on {}": "Compartir en {}"
"{} video": "Vídeo de {}"
Profile picture: Foto de perfil
"picture {} of {}": "imagen {} de {}"
"bar {} of {}": "barra {} de {}"
"Select {}": "Seleccionar {}"
Select all rows: Seleccionar todas las filas
"Open {}": "Abrir {}"
"Toggle {}": "Alternar {}"
Previous page: Página anterior
Next page: Página siguiente
Show or hide password: Mostrar u ocultar la contraseña
Code character: Carácter del código
Close: Cerrar
Previous slide: Diapositiva anterior
Next slide: Diapositiva siguiente
Collapse or expand card: Contraer o expandir la tarjeta
Show card in full screen: Ver la tarjeta en pantalla completa
Toggle sidebar: Mostrar u ocultar la barra lateral
Toggle side panel: Mostrar u ocultar el panel lateral
Remove card: Quitar la tarjeta
Minimize sidebar: Minimizar la barra lateral
Toggle navigation: Mostrar u ocultar la navegación
Toggle menu: Mostrar u ocultar el menú
Collapse or expand: Contraer o expandir
Toggle theme: Cambiar el tema
Back to top: Volver arriba
More information: Más información
Email: Correo electrónico
Search: Buscar
Phone number: Número de teléfono
Password: Contraseña
Menu: Menú
Delete: Eliminar
Edit: Editar
Add: Añadir
Settings: Configuración
Notifications: Notificaciones
Account: Cuenta
Cart: Carrito
Add to cart: Añadir al carrito
Download: Descargar
Upload: Subir
Print: Imprimir
Share: Compartir
Copy: Copiar
Save: Guardar
Send: Enviar
Refresh: Actualizar
Filter: Filtrar
Help: Ayuda
Information: Información
More options: Más opciones
Previous: Anterior
Next: Siguiente
Play: Reproducir
Pause: Pausar
Full screen: Pantalla completa
Zoom in: Acercar
Zoom out: Alejar
Log out: Cerrar sesión
Log in: Iniciar sesión
Like: Me gusta
Bookmark: Guardar en marcadores
Attach a file: Adjuntar un archivo
Calendar: Calendario
Phone: Teléfono
Comments: Comentarios
Messages: Mensajes
Location: Ubicación
List: Lista
View: Ver
Confirm: Confirmar
Tools: Herramientas
Reply: Responder
Bold: Negrita
Italic: Cursiva
Underline: Subrayar
Undo: Deshacer
Redo: Rehacer
RSS feed: Fuente RSS
Warning: Advertencia
Lock: Bloquear
Unlock: Desbloquear
Sort: Ordenar
Language: Idioma
Mute: Silenciar
Stop: Detener
Expand: Expandir
Open in a new tab: Abrir en una pestaña nueva
Copy link: Copiar el enlace
Archive: Archivar
Back: Atrás
Name: Nombre
First name: Nombre
Last name: Apellidos
Username: Nombre de usuario
Address: Dirección
City: Ciudad
Country: País
Company: Empresa
Message: Mensaje
Subject: Asunto
Quantity: Cantidad
Date: Fecha
Time: Hora
