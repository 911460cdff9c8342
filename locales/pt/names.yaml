# The names of ../en/names.yaml, and of common fields, in Brazilian Portuguese. A model wrote them, and no native speaker has read them.

Home: Início
"Email {}": "Enviar e-mail para {}"
"Call {}": "Ligar para {}"
"Share on {}": "Compartilhar no {}"
"{} video": "Vídeo do {}"
Profile picture: Foto de perfil
"picture {} of {}": "imagem {} de {}"
"bar {} of {}": "barra {} de {}"
"Select {}": "Selecionar {}"
Select all rows: Selecionar todas as linhas
"Open {}": "Abrir {}"
"Toggle {}": "Alternar {}"
Previous page: Página anterior
Next page: Próxima página
Show or hide password: Mostrar ou ocultar a senha
Code character: Caractere do código
Close: Fechar
Previous slide: Slide anterior
Next slide: Próximo slide
Collapse or expand card: Recolher ou expandir o cartão
Show card in full screen: Ver o cartão em tela cheia
Toggle sidebar: Mostrar ou ocultar a barra lateral
Toggle side panel: Mostrar ou ocultar o painel lateral
Remove card: Remover o cartão
Minimize sidebar: Minimizar a barra lateral
Toggle navigation: Mostrar ou ocultar a navegação
Toggle menu: Mostrar ou ocultar o menu
Collapse or expand: Recolher ou expandir
Toggle theme: Alternar o tema
Back to top: Voltar ao topo
More information: Mais informações
Email: E-mail
Search: Pesquisar
Phone number: Número de telefone
Password: Senha
Menu: Menu
Delete: Excluir
Edit: Editar
Add: Adicionar
Settings: Configurações
Notifications: Notificações
Account: Conta
Cart: Carrinho
Add to cart: Adicionar ao carrinho
Download: Baixar
Upload: Carregar
Print: Imprimir
Share: Compartilhar
Copy: Copiar
Save: Salvar
Send: Enviar
Refresh: Atualizar
Filter: Filtrar
Help: Ajuda
Information: Informações
More options: Mais opções
Previous: Anterior
Next: Próximo
Play: Reproduzir
Pause: Pausar
Full screen: Tela cheia
Zoom in: Ampliar
Zoom out: Reduzir
Log out: Sair
Log in: Entrar
Like: Curtir
Bookmark: Adicionar aos favoritos
Attach a file: Anexar um arquivo
Calendar: Calendário
Phone: Telefone
Comments: Comentários
Messages: Mensagens
Location: Localização
List: Lista
View: Ver
Confirm: Confirmar
Tools: Ferramentas
Reply: Responder
Bold: Negrito
Italic: Itálico
Underline: Sublinhar
Undo: Desfazer
Redo: Refazer
RSS feed: Feed RSS
Warning: Aviso
Lock: Bloquear
Unlock: Desbloquear
Sort: Ordenar
Language: Idioma
Mute: Silenciar
Stop: Parar
Expand: Expandir
Open in a new tab: Abrir em uma nova aba
Copy link: Copiar o link
Archive: Arquivar
Back: Voltar
Name: Nome
First name: Nome
Last name: Sobrenome
Username: Nome de usuário
Address: Endereço
City: Cidade
Country: País
Company: Empresa
Message: Mensagem
Subject: Assunto
Quantity: Quantidade
Date: Data
Time: Hora
