row: [farm, farms]
action: {header: free_trial_plot, nouns: [trial plots, the seed sample, demos], verbs: [[sample, sampling], [approach, approaching]], levels: [a trial plot, no sample, the free seed bag]}
outcome: {header: order_tonnes, nouns: [order volume, tonnage, seed orders], verbs: [order, stock up]}
guardrails: [fertiliser sales, late payments]
columns:
  - {header: ha, names: [farm size, area], range: [5, 4000], unit: hectares, groups: ["farms over 500 hectares", "holdings smaller than 50 ha"], clauses: ["they farm 100 to 300 hectares", "area is at least 1,000"]}
  - {header: main_crop, names: [crop, main crop], values: [wheat, maize, soy, barley, canola], groups: ["wheat growers", "maize, soy and barley farms", "farms that don't grow canola"], clauses: ["they grow soy", "the crop is wheat or barley"]}
  - {header: irrig, names: [irrigation], values: [0, 1], groups: ["irrigated farms", "farms without irrigation"], clauses: ["they irrigate", "the land isn't irrigated"]}
  - {header: soil, names: [soil type, soil], values: [clay, loam, sandy, peat], groups: ["farms on clay", "sandy soil wheat growers"], clauses: ["the soil is loam", "soil is other than peat"]}
  - {header: rain_mm, names: [rainfall, annual rain], range: [200, 1600], unit: mm, groups: ["areas with under 450mm of rain", "farms getting 900 mm plus"], clauses: ["rainfall is above 700", "rain is no higher than 600 mm"]}
  - {header: org_cert, names: [organic certification, organic], values: ["Yes", "No"], groups: ["organic farms", "non-organic growers"], clauses: ["they're certified organic", "they aren't organic"]}
  - {header: province, names: [province], values: [Alberta, Manitoba, Ontario, Saskatchewan], groups: ["Alberta farms", "growers anywhere but Ontario"], clauses: ["they're located in Manitoba", "province: Saskatchewan"]}
  - {header: yoy_chg, names: [yield change, growth], range: [-40, 60], unit: percent, groups: ["farms with negative growth", "those whose yield rose more than 10%"], clauses: ["yield change is below -5%", "growth is positive"]}
