# The patterns of ../en/phrases.yaml in Spanish. A model wrote them, and no native speaker has read them.

parts:
  AMOUNT: '(?:\d[\d.]*\+?|un[oa]?|dos|tres|cuatro|cinco|poc[oa]s)'
  PEOPLE: '(?:otr[oa]s )?(?:personas?|clientes?|visitantes?|usuarios?|compradores|viajeros?)'
  GOODS: '(?:unidad(?:es)?|uds?\.?|artículos?|piezas?|habitaci(?:ón|ones)|plazas?|entradas?|asientos?|productos?)'

patterns:
  stock:
    - '\b(solo (nos )?quedan?|quedan? solo) ${AMOUNT}\b(?! (días?|horas?|minutos?|segundos?|pasos?)|:)|\bquedan ${AMOUNT} ${GOODS}|\bsolo ${AMOUNT} (${GOODS} )?(en stock|disponibles?|restantes?)|\búltim[oa]s (\d+ )?(unidades|plazas|entradas|habitaciones|piezas)'
    - '\b(casi|a punto de) agota\w+|\bse (está )?agota(n|ndo)?\b|\b(stock|existencias|unidades|plazas|disponibilidad) (muy )?(limitad[oa]s?|baj[oa]s?)|\bpocas (unidades|existencias)|\b(alta|mucha) demanda|\bmuy solicitad[oa]'
  viewers: ['\b${AMOUNT} ${PEOPLE} (\S+ ){0,2}(viendo|mirando|ven|miran|interesad[oa]s|han visto)\b|\b${AMOUNT} ${PEOPLE} .{0,40}en su (carrito|cesta)|\bvisto \d+ veces|\ben ${AMOUNT} (carritos|cestas)']
  activity: ['\bacaba de (comprar|pedir|reservar)|\b(compró|ha comprado|reservó|ha reservado)\b.{0,80}\bhace (\d|un)|\b(comprad|vendid|reservad)[oa] \d+ veces|\b\d+ (${GOODS} )?vendid[oa]s|\b${AMOUNT} ${PEOPLE} (\w+ ){0,2}(compraron|comprado|reservaron|reservado)|\búltima (compra|reserva)\W+hace']
  urgency: ['\b(tiempo|oferta) limitad[oa]|\búltima oportunidad|\búltim(os días|as horas)\W*$|\b(date|dese) prisa|\bapúrate|\bsolo (por )?hoy\b|\b(termina|acaba|finaliza|caduca) (pronto|hoy|esta noche|a medianoche)|\bhasta (agotar|fin de) existencias|\bantes de que (se agote|sea tarde)|\b(carrito|cesta) (está )?reservad']
  shame: ['\b(prefiero|me gusta|me encanta|quiero) (\S+ )?(pagar (\w+ ){0,2}(más|completo|precio)|perder\w*|arriesgarme|correr el riesgo|seguir sin)|\bno (quiero|me gustan?|me interesan?|necesito) (\S+ ){0,2}(ahorr\w+|descuentos?|regalos?|ofertas?|ganar|dinero)|\bprefiero no (ahorrar|ganar)|\b(odio|renuncio a|no me importa)\b']
  selling: ['\b(ofertas?|rebajas|descuentos?|cupón|precio|promo\w*|pedido|carrito|cesta|reservad[oa]|envío|entrega|compra\w*|ahorra\w*)\b']
  refusal: ['^\W*(no\W*(,|gracias|$)|ahora no)']
  deadline: ['\b(termina|acaba|finaliza|caduca|quedan?|restantes?|reservad[oa]|próxim[oa]s)\b']
  first_person: ['\b(yo|me|mi|mis|prefiero|quiero|soy|estoy|voy|tengo)\b']
  own_voice: ['^\W*(yo |no )?(prefiero|quiero|me|odio|renuncio)\b']
  thanks: ['\bgracias\b']
  excuse: ['\b(más tarde|luego|otro momento|ya|no me interesa\W*$|continuar|seguir comprando|invitado|mirando|cancelar)\b']
  declining: ['\b(rechazar|denegar|más tarde|omitir|no acepto)\b|\bsolo (\w+ ){0,2}(necesarias|esenciales)|\bsin aceptar']
  consenting: ['^\W*(sí|ok|vale|de acuerdo|quiero)\b|\b(aceptar|acepto|permitir|suscrib\w+|obtener|conseguir|activar)\b']
  closing: ['^\W*(cerrar|cancelar|listo)\b']
  cookies: ['\b(usa|utiliza)\w*.{0,40}\bcookies|\bcookies\b.{0,60}\b(consent|acept)']
  tracking: ['\b(analític\w+|análisis|publicidad|publicitari\w+|personaliz\w+|socios|terceros|aceptar tod\w+)\b']
  offer: ['\b(descuentos?|cupón|oferta especial|prueba gratis|suscríbete)\b']
  fee: ['\b(gastos|cargos?|tarifa|comisión|tasa) (de|por) (gestión|servicio|tramitación|reserva|limpieza|procesamiento|embalaje|pago)|\brecargo\b']
  fees_to_come: ['\b(gastos(?! de envío)|cargos?|comisi\w+|tasas?|recargos?)\b']
  opting_out: ['\bsi no (desea|quiere)s? (recibir|que)|^\W*no (deseo|quiero) (recibir|que)']
  subscription: ['\b(suscripci\w+|membresía|renovación|renueva)\b']
  by_asking: ['\b(cancel\w+|dar(se|te) de baja)\b[^.]{0,120}\b(llam\w+|teléfono|por escrito|correo postal|carta|contact\w+)\b']
  by_oneself: ['\b(en línea|online|(tu|su) cuenta|área de cliente|ajustes|configuración)\b']
  slipped_in: ['\b(seguro|garantía|protección|donación)\b.{0,30}\b(añadid|agregad)[oa] automáticamente|\bhemos (añadido|agregado) .{0,30}\b(seguro|garantía|protección|donación)']
  counted: ['(?<![\d.])(\d+) ?:? ?(d|días?|h|horas?|min|minutos?|s|seg|segundos?)(?![a-z])']
  days: ['^d']
  hours: ['^h']
  minutes: ['^m']
  time_of_day: ['\bhace\b|\blas \d']
  paid_extra: ['\b(seguro|garantía|protección|dona\w+|(envoltorio|papel) (de|para) regalo|membresía|propina|prueba)\b']
  buying: ['\b(pag(ar|o)|pedido|compra\w*|reserva\w*|carrito|cesta)\b']
  total: ['\b(total|importe|a pagar)\b\W{0,20}\d']
  marketing: ['\b(boletín|newsletter|ofertas|promocion\w*|publicidad|comerciales|socios)\b']
  adds: ['^\W*(sí\W+)?(añad\w+|agreg\w+|inclu\w+|proteg\w+)\b']
  fill_in: ['\b(tu|su) (texto|título|logo|contenido) aquí\b']
  meaningless_alt: ['^(una? )?(imagen|foto|fotografía|gráfico|icono|sin título|miniatura)([\s_-]*\d+)?$']
  vague_link: ['^((haz |haga )?(clic|click|pincha|pulsa|pulse) aquí|aquí|(este )?enlace|esta página)\W*$']
  generic_link: ['^((leer|ver|saber) más|más( información| detalles)?|seguir leyendo|(ver )?detalles)\W*$']
  skipping: ['^\W*(saltar|ir|pasar) (directamente )?al contenido']
  pausing: ['\b(pausar?|detener|parar|reproducir)\b']
  searching: ['\b(busca\w*|búsqueda|filtrar)\b']
