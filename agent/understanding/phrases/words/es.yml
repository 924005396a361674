grammar:
  ">": más de | mayor de | mayores de | mayor que | mayores que | mayor a | superior a | superiores a | por encima de | después de | más que
  "<": menos de | menor de | menores de | menor que | menores que | menor a | inferior a | inferiores a | por debajo de | antes de | menos que
  ">=": al menos | por lo menos | como mínimo | mínimo | a partir de | desde | no menos de
  "<=": como máximo | máximo | hasta | no más de | como mucho | a lo sumo
  or_more: o más | y más | en adelante | o mayores | o superior
  or_less: o menos | o menores | o inferior
  between: entre
  to: a | hasta | al | hacia
  from: desde
  in: en | durante
  of: de | del
  by: por | según
  per: por | al | cada
  last: último | últimos | última | últimas | pasado | pasada
  gone: pasado | pasada
  this: este | esta
  ago: hace
  not: no | sin | ni | nunca | ningún | ninguna
  except: excepto | salvo | excluyendo | excluye | excluir | todos menos | sin contar | quita
  and: y | e
  or: o | u | ni
  but: pero
  contrast: frente a | contra | comparado con | que con
  comparing: compara | comparar | diferencia entre
  only: solo | solamente | únicamente
  for: para | entre
  who: que | quienes | donde
  opener: para | entre | con | sin
  relative: que | quienes | cuyo | cuya | cuyos | donde | si | cuando
  have: con | tiene | tienen | tengan
  be: es | son | está | están | sea | sean | han | ha | fue
  article: el | la | los | las | un | una | unos | unas | su | sus | nuestros | nuestro | nuestra | todos | todas
  one: un | una
  pronoun: se | lo | le | les | nos | me | ellos
  preposition: de | del | en | a | al | por | para | con | sobre
  filler: qué | cuál | cómo | cuánto | cuántos | ahora | también | ya | por favor | muy | quién
  nothing: nada | ninguno
  once: una vez
  thousand: mil | k
  million: millón | millones
  money: dólares | dólar | pesos
  cent: céntimos | centavos
  percent: por ciento
  times: veces | vez
  age: años de edad
  minute: minuto | minutos
  second: segundos
  hour: hora | horas
  day: día | días
  week: semana | semanas
  month: mes | meses
  quarter: trimestre
  year: año | años
  high: alto | altos | alta | altas | grandes | mayores | ricos
  low: bajo | bajos | baja | bajas | jóvenes | joven | pequeños
  january: enero
  february: febrero
  march: marzo
  april: abril
  may: mayo
  june: junio
  july: julio
  august: agosto
  september: septiembre
  october: octubre
  november: noviembre
  december: diciembre
classes:
  row: cliente clientes clientas persona personas gente usuarios socios compradores cuentas pasajeros donantes
  neutral: viven pagan usan compran compraron trabajan zona zonas región nivel llevan
  request: efecto impacto muestra muéstrame política resultado
  common: mejor reglas presupuesto datos actual pasa
  setting: reglas presupuesto
synonyms:
  age: edad
  income: ingresos | salario | ganan
  spend: gasto | gastan | gastaron | gastado
  tenure: antigüedad
  female: mujer | mujeres
  male: hombre | hombres
  married: casado | casados | casadas
  single: soltero | solteros | solteras
  divorced: divorciado | divorciados
  student: estudiante | estudiantes
  retired: jubilado | jubilados
  unemployed: desempleados | parados
  children: hijos | niños
  mortgage: hipoteca
  loan: préstamo
  mobile: móvil | celular
  north: norte
  south: sur
  east: este
  west: oeste
  gold: oro
  silver: plata
  urban: urbano | urbanos | urbanas | ciudad
  rural: rurales
  new: nuevos | nuevo
  job: trabajo | profesión | ocupación
  gender: género | sexo
  price: precio
  channel: canal
  household: hogar | hogares | familia | familias
  app: aplicación
  licence: licencia | licencias
  healthcare: salud | sanidad
  education: educación | estudios
  university: universidad | universitarios
  partner: pareja
  purchase: compra | compras | pedido | pedidos
  booking: reserva | reservas
  visit: visita | visitas
  business: negocios | empresas
  leisure: ocio | turistas
  member: socios | miembros
  web: página web | en línea
  phone: teléfono
  bill: factura | pagan
  car: coche
  region: zona
  country: país
  complaint: queja | quejas | reclamaciones
  spain: españa
  germany: alemania
  france: francia
