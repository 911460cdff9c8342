# The patterns of ../en/phrases.yaml in Portuguese. A model wrote them, and no native speaker has read them.

parts:
  AMOUNT: '(?:\d[\d.]*\+?|uma?|dois|duas|três|quatro|cinco|pouc[oa]s)'
  PEOPLE: '(?:outr[oa]s )?(?:pessoas?|clientes?|visitantes?|usuários?|utilizadores|compradores|viajantes?)'
  GOODS: '(?:unidades?|ite(?:m|ns)|artigos?|peças?|quartos?|vagas?|lugares|ingressos?|bilhetes?|produtos?)'

patterns:
  stock:
    - '\b(restam? (apenas|só|somente)|(só|apenas) restam?) ${AMOUNT}\b(?! (dias?|horas?|minutos?|segundos?|passos?)|:)|\brestam ${AMOUNT} ${GOODS}|\b(apenas|só|somente) (mais )?${AMOUNT} (${GOODS} )?(em estoque|em stock|disponíve(l|is)|restantes?)|\búltim[oa]s (\d+ )?(unidades|peças|vagas|ingressos|quartos)'
    - '\bquase esgotad[oa]|\b(está |estão )(acabando|esgotando|a esgotar)|\b(estoque|stock|quantidades?|unidades|vagas) (muito )?(limitad[oa]s?|baixo)|\bpoucas unidades|\b(alta|muita) (procura|demanda)'
  viewers: ['\b${AMOUNT} ${PEOPLE} (\S+ ){0,2}(vendo|olhando|visualizando|a ver|viram|interessad[oa]s)\b|\b${AMOUNT} ${PEOPLE} .{0,40}no (seu )?carrinho|\bvisto \d+ vezes|\bem ${AMOUNT} carrinhos']
  activity: ['\bacab(ou|a) de (comprar|encomendar|reservar)|\b(comprou|reservou)\b.{0,80}\b(há (\d|um)|atrás)|\b(comprad|vendid|reservad)[oa] \d+ vezes|\b\d+ (${GOODS} )?vendid[oa]s|\b${AMOUNT} ${PEOPLE} (\w+ )?(compraram|reservaram)|\búltima (compra|reserva)\W+há']
  urgency: ['\b(tempo|oferta) limitad[oa]|\búltima (chance|oportunidade)|\búltim(os dias|as horas)\W*$|^\W*(corra|corre|apresse-se)\b|\b(só|somente|apenas) hoje\b|\b(termina|acaba|expira) (em breve|hoje|à meia-noite)|\benquanto (durar|houver)\w* (os? )?(estoque|stock)|\bantes que (acabe|esgote)|\bcarrinho (está )?reservado']
  shame: ['\b(prefiro|gosto de|adoro|quero) (\S+ )?(pagar (\w+ ){0,2}(mais|cheio|total|integral|caro)|perder|correr o risco|arriscar|ficar (de fora|sem))|\bnão (quero|gosto de|preciso de) (\S+ ){0,2}(economi\w+|poupar|descontos?|brindes?|ofertas?|ganhar|dinheiro)|\bprefiro não (economizar|poupar|ganhar)|\b(odeio|detesto|abro mão|não me importo)\b']
  selling: ['\b(ofertas?|promo\w*|descontos?|cupom|cupão|preço|pedido|encomenda|carrinho|reservad[oa]|frete|entrega|compr\w+|economiz\w+)\b']
  refusal: ['^\W*(não\W*(,|obrigad|$)|agora não)']
  deadline: ['\b(termina|acaba|expira|restam?|restantes?|faltam?|reservad[oa]|próxim[oa]s)\b']
  first_person: ['\b(eu|me|meu|minha|prefiro|quero|sou|estou|vou|tenho|gosto)\b']
  own_voice: ['^\W*(eu\b|(não )?(prefiro|quero|gosto|odeio|abro)\b)']
  thanks: ['\bobrigad[oa]\b']
  excuse: ['\b(mais tarde|depois|outra hora|já|não tenho interesse|continuar|convidado|visitante|olhando|cancelar)\b']
  declining: ['\b(rejeitar|recusar|mais tarde|pular|ignorar|não aceito)\b|\b(apenas|somente|só) (\w+ ){0,2}(necessários|essenciais)|\bsem aceitar']
  consenting: ['^\W*(sim|ok|quero)\b|\b(aceitar|aceito|concordo|permitir|assinar|subscrever|inscrever|obter|ativar)\b']
  closing: ['^\W*(fechar|cancelar|concluir)\b']
  cookies: ['\b(usa|utiliza)\w*.{0,40}\bcookies|\bcookies\b.{0,60}\b(consent|aceit)']
  tracking: ['\b(análises?|analític\w+|publicidade|anúncios|personaliz\w+|parceiros|terceiros|aceitar t(odos|udo))\b']
  offer: ['\b(descontos?|cupom|cupão|oferta especial|teste grátis|assine|subscreva)\b']
  fee: ['\b(taxa|tarifa|custos?) (de (serviço|conveniência|processamento|reserva|limpeza|manuseio|embalagem|gestão)|administrativ[ao]s?)|\bsobretaxa\b']
  fees_to_come: ['\b(taxas?|tarifas?|sobretaxas?|encargos)\b']
  opting_out: ['\b(se|caso) (você )?não (deseja|deseje|quiser|queira|pretende)r? receber|^\W*não (desejo|quero|pretendo) receber']
  subscription: ['\b(assinaturas?|subscriç\w+|renovação|renovad[oa])\b']
  by_asking: ['\bcancel\w+\b[^.]{0,120}\b(lig(ue|ar|ando)|telefon\w+|por escrito|carta|correio|conta(c?t)\w+)\b']
  by_oneself: ['\b(online|sua conta|área d[eo] cliente|configurações|definições)\b']
  slipped_in: ['\b(seguro|garantia|proteção|doação)\b.{0,30}\badicionad[oa] automaticamente|\badicionamos .{0,30}\b(seguro|garantia|proteção|doação)']
  counted: ['(?<![\d.])(\d+) ?:? ?(d|dias?|h|horas?|min|minutos?|s|seg|segundos?)(?![a-z])']
  days: ['^d']
  hours: ['^h']
  minutes: ['^m']
  time_of_day: ['\bhá \d|\batrás\b|\bàs \d']
  paid_extra: ['\b(seguro|garantia|proteção|doa\w+|(embalagem|embrulho) (de|para) presente|assinatura|gorjeta)\b']
  buying: ['\b(paga\w+|pedido|encomenda|compr\w+|reserva\w*|carrinho)\b']
  total: ['\b(total|a pagar)\b\W{0,20}(R\$ ?)?\d']
  marketing: ['\b(newsletter|ofertas|promoç\w+|novidades|publicidade|parceiros)\b']
  adds: ['^\W*(sim\W+)?(adicion\w+|inclu\w+|proteg\w+)\b']
  fill_in: ['\bseu (texto|título|logo|conteúdo) aqui\b']
  meaningless_alt: ['^(uma? )?(imagem|foto|fotografia|figura|gráfico|ícone|sem título|miniatura)([\s_-]*\d+)?$']
  vague_link: ['^((clique|clica|toque|carregue) aqui|aqui|(este|neste) link|esta página)\W*$']
  generic_link: ['^((leia|ler|ver|veja|saiba|saber) mais|mais( informações| detalhes)?|continuar (lendo|a ler)|detalhes)\W*$']
  skipping: ['^\W*(pular|saltar|ir) para o conteúdo']
  pausing: ['\b(pausar?|parar|reproduzir)\b']
  searching: ['\b(pesquis\w+|busca\w*|procur\w+|filtrar)\b']
