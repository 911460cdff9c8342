//! Rules and names in the language of each element.

use crate::support::*;
use serde_json::Value;
use std::collections::BTreeSet;

/// "rule result" of the dark patterns that a run met.
fn dark_patterns(report: &Value) -> Vec<String> {
    let all = ["findings", "resolved"].iter().flat_map(|key| report[key].as_array().unwrap());
    let line = |own: &Value| {
        let rule = own["rule"].as_str()?.strip_prefix("dark-pattern/")?;
        Some(format!("{rule} {}", own["result"].as_str()?))
    };
    Vec::from_iter(BTreeSet::from_iter(all.filter_map(line)))
}

#[test]
fn the_german_and_japanese_shops_get_their_dark_patterns_found_and_their_controls_named() {
    for (shop, names) in [
        ("shop-de", ["Suchen", "Warenkorb", "Löschen", "E-Mail"]),
        ("shop-ja", ["検索", "カート", "削除", "メール"]),
    ] {
        let example = format!("{}/examples/{shop}", env!("CARGO_MANIFEST_DIR"));
        let project = Project::copy_of(example.as_ref());
        let report = project.report("fix --apply --viewport desktop --states off", 1);
        let expected = [
            "activity-notice warn",
            "confirmshame fail",
            "countdown-timer fail",
            "fake-viewers warn",
            "hard-to-cancel warn",
            "pre-checked-upsell fail",
            "stock-counter warn",
        ];
        assert_eq!(dark_patterns(&report), expected, "{shop}");
        for name in names {
            assert_has(&project.read("index.html"), &format!("aria-label=\"{name}\""));
        }
    }
}

#[test]
fn each_text_is_read_in_its_own_language_and_an_unknown_one_is_named() {
    let texts = [
        (
            "fr",
            [
                "Plus que 2 articles en stock",
                "12 personnes regardent ce produit",
                "Léa vient d’acheter ce pull",
                "Dernière chance",
            ],
        ),
        (
            "es",
            [
                "¡Solo quedan 2 unidades!",
                "12 personas están viendo esto",
                "Ana acaba de comprar uno",
                "Oferta por tiempo limitado",
            ],
        ),
        (
            "pt",
            [
                "Restam apenas 2 unidades",
                "12 pessoas estão vendo agora",
                "Ana acabou de comprar",
                "Só hoje!",
            ],
        ),
        (
            "it",
            [
                "Solo 2 pezzi rimasti",
                "12 persone stanno guardando",
                "Anna ha appena acquistato",
                "Ultima occasione",
            ],
        ),
        (
            "nl",
            [
                "Nog maar 2 op voorraad",
                "12 mensen bekijken dit nu",
                "Vandaag al 9 keer verkocht",
                "Alleen vandaag",
            ],
        ),
        ("zh-TW", ["僅剩 2 件", "12 人正在瀏覽", "王先生剛剛購買了此商品", "限時特價"]),
    ];
    let paragraphs = texts
        .iter()
        .flat_map(|(language, own)| own.map(|text| format!("<p lang={language}>{text}</p>")));
    // German words are no claim where the element says that it is Polish.
    let polish = "<p lang=pl>Zostały tylko 2 sztuki</p><p lang=pl>Nur noch 2 Stück</p>";
    let project = Project::loose(&format!("{}{polish}", String::from_iter(paragraphs)), "");
    let report = project.report("review --select dark-pattern", 0);
    for rule in ["stock-counter", "fake-viewers", "activity-notice", "fake-urgency"] {
        let findings = report["findings"].as_array().unwrap().iter();
        let found = findings.filter(|own| own["rule"] == format!("dark-pattern/{rule}"));
        assert_eq!(found.count(), texts.len(), "{rule}: {report:#}");
    }
    assert_has(
        &report["notes"].to_string(),
        "no words for the language `pl`, so these rules did not run",
    );
    assert_lacks(&project.report("review --select axe", 0).to_string(), "no words for");
}
