"""Invented calls in each language, written as such sites write them. All give the usual dates."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from confcrawl.extract.dates.clock_time import read_time
from confcrawl.extract.dates.reader import read_dates
from confcrawl.extract.lines.clusters import cluster_of_text
from confcrawl.lexicon import vocabulary
from confcrawl.lexicon.languages import languages_of
from tests.support.pages import USUAL, USUAL_EVENT, days_of, home

LANGUAGES = ("de", "fr", "es", "pt", "it", "ru", "zh", "ja", "ko")


def site(body):
    """Without a `lang`, which is as often wrong as right."""
    return f"<!doctype html><meta charset=utf-8><title>ABC 2027</title><h1>ABC 2027</h1>{body}"


def listing(days, heading, *items):
    return site(f"<p>{days}</p><h2>{heading}</h2><ul>{''.join(f'<li>{item}' for item in items)}</ul>")


def table(days, heading, *rows):
    cells = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row.split("|")) for row in rows)
    return site(f"<p>{days}</p><h2>{heading}</h2><table cellpadding=6>{cells}</table>")


def prose(*paragraphs):
    return site("".join(f"<p>{paragraph}</p>" for paragraph in paragraphs))


CALLS = {
    "de list": listing("23.–26. Juni 2027 in Kassel", "Wichtige Termine", "Einreichung von Beiträgen: <s>20. November 2026</s> 4. Dezember 2026", "Einreichung von Workshopvorschlägen: 15. Oktober 2026", "Benachrichtigung der Autor*innen: 10. Februar 2027", "Abgabe der druckfertigen Fassung: 5. März 2027", "Ende des Frühbucherrabatts: 30. April 2027"),
    "de table": table("Tagung vom 23. bis zum 26.06.2027", "Fristen", "Fr., 04.12.2026|Einreichungsfrist (Langbeiträge)", "Fr., 08.01.2027|Einreichungsfrist (Kurzbeiträge und Poster)", "Mi., 10.02.2027|Mitteilung über Annahme oder Ablehnung", "Fr., 05.03.2027|Endfassung"),
    "de without years": listing("23. 6. – 26. 6. 2027", "Termine", "Beitragseinreichung bis 04.12.", "Rückmeldung an die Autoren bis 10.02.", "Finale Version bis 05.03."),
    "de prose": prose("Die 14. Fachtagung findet vom 23. bis 26. Juni 2027 an der Hochschule Fulda statt.", "Bitte reichen Sie Ihre Beiträge bis spätestens 4. Dezember 2026 über das Konferenzsystem ein. Die Benachrichtigung über die Annahme erfolgt am 10. Februar 2027. Die Endfassungen für den Tagungsband erwarten wir bis zum 5. März 2027."),
    "fr list": listing("du 23 au 26 juin 2027, à Rennes", "Dates importantes", "Ouverture des soumissions : 1er octobre 2026", "Date limite de soumission des articles : 20 novembre 2026, prolongée jusqu’au 4 décembre 2026", "Notification aux auteurs : 10 février 2027", "Réception des versions définitives : 5 mars 2027", "Clôture des inscriptions : 1er juin 2027"),
    "fr table": table("Du mercredi 23 au samedi 26 juin 2027", "Calendrier", "04/12/2026|Date limite de réception des propositions de communication", "10/02/2027|Retour aux auteurs", "05/03/2027|Envoi des textes définitifs", "12/03/2027|Soumission des démonstrations"),
    "fr prose": prose("Le colloque se tiendra entre le 23 et le 26 juin 2027 à l’université de Pau.", "Les articles devront être soumis au plus tard le 4 décembre 2026. Les auteurs seront notifiés le 10 février 2027. La version finale est attendue pour le 5 mars 2027."),
    "es list": listing("Del 23 al 26 de junio de 2027, Valencia", "Fechas importantes", "Fecha límite de recepción de trabajos: <del>20 de noviembre</del> 4 de diciembre de 2026", "Periodo de revisión: del 7 de diciembre de 2026 al 1.º de febrero de 2027", "Notificación de aceptación: 10 de febrero de 2027", "Envío de la versión final: 5 de marzo del 2027", "Inscripción temprana: hasta el 30 de abril de 2027"),
    "es table": table("23, 24, 25 y 26 de junio de 2027", "Cronograma", "Apertura de la convocatoria|01/09/2026", "Cierre de envío de artículos|04/12/2026", "Envío de pósteres|08/01/2027", "Comunicación de resultados|10/02/2027", "Entrega de versiones definitivas|05/03/2027"),
    "es prose": prose("El congreso se celebrará entre los días 23 y 26 de junio de 2027 en la Facultad de Ciencias.", "El plazo para el envío de comunicaciones finaliza el 4 de diciembre de 2026. La aceptación se notificará a los autores antes del 10 de febrero de 2027, y la versión final deberá entregarse hasta el 5 de marzo de 2027."),
    "pt list": listing("23 a 26 de junho de 2027 – Recife, PE", "Datas Importantes", "Submissão de artigos completos: 20/11/2026 04/12/2026 (prorrogado)", "Submissão de minicursos: 30/10/2026", "Divulgação dos resultados: 10/02/2027", "Envio da versão final: 05/03/2027", "Inscrição de autores: 12/03/2027"),
    "pt table": table("O simpósio será realizado de 23 a 26 de junho de 2027.", "Cronograma", "Prazo para submissão de trabalhos|sexta-feira, 4 de dezembro de 2026", "Notificação aos autores|até 10 de fevereiro de 2027", "Versão definitiva|5 de março de 2027"),
    "pt periods": listing("23 a 26/06/2027", "Datas", "Período de submissão: de 04/10/2026 a 04/12/2026", "Lista de trabalhos aprovados: 10/02/27", "Versão para publicação: 05/03/27"),
    "fr first and last day": table("", "Calendrier", "4 décembre 2026|Envoi des résumés", "10 février 2027|Avis du comité", "5 mars 2027|Remise des textes complets", "23 juin 2027|Ouverture du colloque", "26 juin 2027|Clôture du colloque"),
    "de moved": prose("23.-26. Juni 2027", "Beiträge können ab dem 1. Oktober 2026 eingereicht werden. Die Einreichfrist wurde vom 20. November auf den 4. Dezember 2026 verschoben. Die Entscheidung fällt am 10. Februar 2027, die Endfassung ist bis 5. März 2027 fällig."),
    "zh clauses": prose("会议时间：2027.6.23-26", "论文截稿：2026年11月13日（第一次延期：11月20日，第二次延期：12月4日）", "录用结果将于2月10日前通知作者，终稿请于3月5日前提交。"),
    "ko extended twice": listing("2027년 6월 23일 ~ 26일", "주요 일정", "논문 제출 마감: 11월 13일(금) (1차 연장: 11월 20일(금), 2차 연장: 12월 4일(금))", "결과 통보: 2월 10일(수)", "최종본: 3월 5일(금)"),
    "it list": listing("Bologna, 23-26 giugno 2027", "Date importanti", "Scadenza per l’invio dei contributi: 4 dicembre 2026", "Notifica di accettazione: 10 febbraio 2027", "Invio della versione definitiva: 5 marzo 2027", "Iscrizione a quota ridotta: entro l’11 aprile 2027"),
    "it prose": prose("Il convegno si terrà dal 23 al 26 giugno 2027 presso il Dipartimento di Fisica.", "Le proposte dovranno essere inviate entro il 4 dicembre 2026. L’accettazione sarà comunicata agli autori entro il 10 febbraio 2027. I testi definitivi vanno consegnati entro il 5 marzo 2027."),
    "ru list": listing("23–26 июня 2027 г., Казань", "Ключевые даты", "Приём статей — до 4 декабря 2026 г.", "Уведомление о принятии докладов — 10 февраля 2027 г.", "Представление окончательных версий статей — до 5 марта 2027 г.", "Оплата организационного взноса — до 1 апреля 2027 г."),
    "ru table": table("Конференция пройдёт с 23 по 26 июня 2027 года.", "Важные даты", "01.09.2026|Начало приёма докладов", "<s>20.11.2026</s> 04.12.2026|Окончание приёма докладов", "10.02.2027|Извещение авторов о включении в программу", "05.03.2027|Загрузка финальной версии"),
    "ru prose": prose("Конференция состоится 23-26 июня 2027 года в Томске.", "Тезисы докладов принимаются до 4-го декабря 2026 года. Решение о включении доклада в программу будет сообщено не позднее 10 февраля 2027 года. Окончательный вариант текста необходимо прислать до 5 марта 2027 года."),
    "zh list": listing("2027年6月23日至26日 中国·西安", "重要日期", "论文投稿截止日期：2026年11月20日，延期至2026年12月4日", "录用通知日期：2027年2月10日", "终稿提交截止日期：2027年3月5日", "早鸟注册截止：2027年4月30日"),
    "zh prose": prose("第十二届全国信息处理大会（ABC2027）将于2027年6月23-26日在西安召开，会议旨在为国内外学者提供交流平台。", "请作者于2026年12月4日前通过投稿系统提交论文全文。录用通知将于2027年2月10日发出。被录用的论文须在2027年3月5日之前提交终稿。"),
    "zh traditional": table("會議日期：民國116年6月23日（星期三）至6月26日（星期六）", "重要時程", "論文截稿|115年12月4日（五）", "審查結果通知|116年2月10日（三）", "完稿上傳截止|116年3月5日（五）", "報名截止|116年5月1日（六）"),
    "ja table": table("会期：2027年6月23日(水)～26日(土)", "重要日程", "論文投稿締切|<s>2026年11月20日(金)</s> → 2026年12月4日(金) 17:00", "ポスター発表申込締切|2027年1月8日(金)", "採否通知|2027年2月10日(水)", "カメラレディ原稿提出締め切り|2027年3月5日(金)", "事前参加登録締切|2027年5月31日(月)"),
    "ja full-width": listing("開催日：令和９年６月２３日（水）〜６月２６日（土）", "スケジュール", "発表申込締切：１２月４日（金）", "採録通知：２月１０日（水）", "最終原稿〆切：３月５日（金）"),
    "ja numbers": listing("日時：2027/6/23(水)-6/26(土)", "主な日程", "2026/12/4(金) 投稿締切", "2027/2/10(水) 査読結果通知", "2027/3/5(金) 最終原稿提出"),
    "ja prose": prose("本シンポジウムは2027年6月23日から26日まで札幌で開催します。", "発表を希望される方は、2026年12月4日までに論文を投稿してください。採否は2027年2月10日に通知します。採録された方は2027年3月5日までに最終原稿を提出してください。"),
    "ko list": listing("일시: 2027년 6월 23일(수) ~ 26일(토)", "주요 일정", "논문 접수 마감: 2026년 11월 20일(금) → 12월 4일(금) (1차 연장)", "심사 결과 통보: 2027년 2월 10일(수)", "최종본 제출 마감: 2027년 3월 5일(금)", "사전 등록 마감: 2027년 5월 31일(월)"),
    "ko table": table("2027. 6. 23.(수) ~ 6. 26.(토), 제주", "중요 일정", "논문제출|2026. 10. 1.(목) ~ 2026. 12. 4.(금)", "채택 여부 통보|2027. 2. 10.(수)", "최종 논문 제출|2027. 3. 5.(금)까지"),
    "mixed ja and en": table("June 23–26, 2027", "Important Dates / 重要日程", "Paper deadline / 投稿締切|2026年12月4日", "Notification / 採否通知|Feb 10, 2027", "カメラレディ|March 5, 2027"),
    "mixed de and en": listing("23. bis 26. Juni 2027", "Termine", "Paper Submission: 4. Dezember 2026", "Benachrichtigung: February 10, 2027", "Camera-Ready: 5. März 2027"),
}  # fmt: skip


@pytest.mark.parametrize("name", CALLS)
def test_a_call_is_read(read, name):
    assert days_of(read(CALLS[name])) == USUAL | USUAL_EVENT


@pytest.mark.parametrize(
    "row",
    [
        "Soumission des articles à partir du 11 janvier 2027",
        "Envío de trabajos: a partir del 11 de enero de 2027",
        "Приём статей: с 11 января 2027 г.",
        "論文投稿：2027年1月11日より受付",
        "논문 접수: 2027년 1월 11일부터",
    ],
)
def test_the_day_on_which_submissions_open_is_no_deadline(read, row):
    assert [each["step"] for each in read(listing("", "Important Dates", row))["deadlines"]] == ["opening"]


ROUNDS = {
    "de": ("1. Runde", "2. Runde", "Einreichung: {}.{}.2026", "Benachrichtigung: {}.{}.2026"),
    "fr": ("Première vague", "Deuxième vague", "Soumission : {}/{}/2026", "Réponse aux auteurs : {}/{}/2026"),
    "es": ("Primera ronda", "Segunda ronda", "Envío de artículos: {}/{}/2026", "Notificación: {}/{}/2026"),
    "pt": ("1ª rodada", "2ª rodada", "Submissão de artigos: {}/{}/2026", "Notificação: {}/{}/2026"),
    "it": ("Primo turno", "Secondo turno", "Invio dei contributi: {}/{}/2026", "Notifica: {}/{}/2026"),
    "ru": ("Первый этап", "Второй этап", "Подача статей: {}.{}.2026", "Уведомление: {}.{}.2026"),
    "zh": ("第一轮", "第二轮", "截稿日期：2026年{1}月{0}日", "录用通知：2026年{1}月{0}日"),
    "ja": ("第1次募集", "第2次募集", "投稿締切：2026年{1}月{0}日", "採否通知：2026年{1}月{0}日"),
    "ko": ("1차", "2차", "논문 마감: 2026년 {1}월 {0}일", "결과 통보: 2026년 {1}월 {0}일"),
}


@pytest.mark.parametrize("language", ROUNDS)
def test_rounds(read, language):
    first, second, paper, notification = ROUNDS[language]
    body = "".join(
        f"<h3>{name}</h3><ul><li>{paper.format(14, month)}<li>{notification.format(20, month + 2)}</ul>"
        for name, month in ((first, 7), (second, 10))
    )
    rounds = [(each["paper"], each["notification"]) for each in read(site(body))["rounds"]]
    assert rounds == [("2026-07-14", "2026-09-20"), ("2026-10-14", "2026-12-20")]


@pytest.mark.parametrize(
    ("language", "text", "clock", "zone"),
    [
        ("de", "um 23:59 Uhr MESZ", "23:59", "CEST"),
        ("de", "bis 18 Uhr (MEZ)", "18:00", "CET"),
        ("de", "17.30 Uhr", "17:30", None),
        ("fr", "à 23h59, heure de Paris", "23:59", "Europe/Paris"),
        ("es", "a las 14:00 horas (hora peninsular)", "14:00", "Europe/Madrid"),
        ("pt", "às 23h59 (horário de Brasília)", "23:59", "BRT"),
        ("it", "a mezzogiorno, ora italiana", "12:00", "Europe/Rome"),
        ("ru", "до 23:59 по московскому времени", "23:59", "MSK"),
        ("zh", "北京时间下午5点", "17:00", "UTC+8"),
        ("ja", "午後11時59分(日本時間)", "23:59", "JST"),
        ("ko", "오후 6:00까지 (한국 시간)", "18:00", "KST"),
    ],
)
def test_times_and_zones(language, text, clock, zone):
    stated = read_time(text, vocabulary.load(language))
    assert (f"{stated.time_of_day:%H:%M}", stated.zone) == (clock, zone)


def marks(text, language):
    found = read_dates(cluster_of_text(text), vocabulary.load(language), 2027)
    return [[day[:3] for day in (mark.first, mark.last) if day] for mark in found if mark.first]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("it", "tra l’11 e il 13 giugno 2027", [[(6, 11, 2027), (6, 13, 2027)]]),
        ("ja", "2026年12月30日～1月2日", [[(12, 30, 2026), (1, 2, 2027)]]),
        ("ja", "平成27年3月1日", [[(3, 1, 2015)]]),
        ("ja", "6/23(月)", [[(6, 23, None)]]),
        ("ja", "3日間", []),
        ("zh", "2027年6月", []),
        ("de", "Abschnitt 3.1. und Version 2.10", []),
        ("de", "am 5. Mai, 18 Uhr", [[(5, 5, None)]]),
        ("fr", "1/2 journée", []),
        ("pt", "3 out of 5", []),
    ],
)
def test_dates(language, text, expected):
    assert marks(text, language) == expected


MONTHS = {
    "de": "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "es": "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "pt": "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    "it": "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "ru": "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
}
STYLES = {
    "de": "{d}. {name} {y}", "fr": "le {d} {name} {y}", "es": "{d} de {name} de {y}", "pt": "{d} de {name} de {y}",
    "it": "{d} {name} {y}", "ru": "{d} {name} {y} г.", "zh": "{y}年{m}月{d}日", "ja": "{y}年 {m:02}月 {d:02}日", "ko": "{y}년 {m}월 {d}일",
}  # fmt: skip


@given(
    st.sampled_from(LANGUAGES), st.integers(2000, 2060), st.integers(1, 12), st.integers(1, 28), st.booleans()
)
def test_any_day_is_read_back(language, y, m, d, is_wide):
    text = STYLES[language].format(y=y, m=m, d=d, name=MONTHS.get(language, "- " * 12).split()[m - 1])
    text = text.translate({code: code + 0xFEE0 for code in range(48, 58)}) if is_wide else text
    assert marks(text, language) == [[(m, d, y)]]


@given(st.sampled_from(LANGUAGES), st.text("0123456789１２年月日년월일時시()（）水수.-/~ ’lмая", min_size=1))
def test_no_text_is_a_fault(language, text):
    if cluster := cluster_of_text(text):
        read_time(cluster.text, vocabulary.load(language))
        for mark in read_dates(cluster, vocabulary.load(language), 2027):
            assert 0 <= mark.start < mark.end <= len(cluster.text)


def test_names_on_an_english_page_bring_in_no_language(read):
    people = (
        "<p>Chairs: Marco Abril (Rio de Janeiro), Julio Mayo (Institut für Informatik und Data Science)</p>"
    )
    assert languages_of(read.layout(home(people))) == set()
    assert languages_of(read.layout(CALLS["pt list"])) == {"pt"}


def test_a_quotation_keeps_its_full_width_characters(read):
    assert read(CALLS["ja full-width"])["evidence"]["paper"]["quote"] == "発表申込締切：１２月４日（金）"


def test_the_end_of_a_long_text_without_spaces_is_read(read):
    preamble = "本会议欢迎各领域的研究者踊跃参加，" * 30
    assert read(prose(f"{preamble}。论文投稿截止日期为2026年12月4日。"))["paper"] == "2026-12-04"


def in_language(language, body):
    return f"<html lang={language}><title>ABC 2027</title><h1>ABC 2027</h1>{body}"


@pytest.mark.parametrize(
    ("language", "application", "manuscript"),
    [
        ("ja", "講演申込締切", "原稿提出締切"),
        ("ja", "発表申込締切", "予稿締切"),
        ("ja", "演題登録期限", "講演論文の提出期限"),
        ("zh", "报告申请截止", "论文全文提交截止"),
        ("zh", "摘要截稿", "全文截稿"),
    ],
)
def test_an_application_and_then_a_manuscript(read, language, application, manuscript):
    record = read(
        in_language(language, f"<ul><li>{application}：2027年3月5日<li>{manuscript}：2027年4月9日</ul>")
    )
    assert (record["abstract"], record["paper"]) == ("2027-03-05", "2027-04-09")


@pytest.mark.parametrize(
    ("language", "days", "deadline"),
    [
        ("zh", "会议时间：二〇二七年六月二十三日至二十六日", "投稿截止：二〇二七年三月十五日"),
        ("zh", "会议时间：二○二七年六月廿三至廿六日", "请于三月十五日前提交论文"),
        ("zh-TW", "會議日期：民國一一六年六月二十三日至二十六日", "截稿日期：民國一百一十六年三月十五日"),
        ("ja", "会期：令和九年六月二十三日～二十六日", "論文投稿締切：令和九年三月十五日"),
    ],
)
def test_chinese_numerals(read, language, days, deadline):
    record = read(in_language(language, f"<p>{days}<p>{deadline}"))
    assert (record["paper"], record["start"], record["end"]) == ("2027-03-15", "2027-06-23", "2027-06-26")


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("pt", "<p>O prazo de submissão foi prorrogado de 1 de março para 15 de março de 2027."),
        (
            "es",
            "<ul><li>Inicio recepción de resúmenes: 1 de marzo de 2027<li>Cierre recepción de resúmenes: 15 de marzo de 2027</ul>",
        ),
        ("it", "<h2>Date da ricordare</h2><ul><li>Scadenza per l'invio dei contributi: 15 marzo 2027</ul>"),
        (
            "fr",
            "<table><tr><th>Étape<th>Date initiale<th>Nouvelle date<tr><td>Dépôt des articles<td>01/03/2027<td>15/03/2027</table>",
        ),
        ("ru", "<table><tr><td>Приём статей<td>с 01.02 по 15.03</table>"),
        ("es", "<p>Envío de artículos: hasta el 15/3"),
        (
            "es",
            "<table><tr><th>Actividad<th>Inicio<th>Fin<tr><td>Envío de trabajos<td>01/02/27<td>15/03/27</table>",
        ),
        (
            "es",
            "<ul><li>Recepción de trabajos (plazo original): 1 de marzo<li>Nuevo plazo de recepción: 15 de marzo</ul>",
        ),
        ("zh", "<p>（2）3月15日：论文投稿截止"),
        ("zh-TW", "<table><tr><td>論文截稿<td>116.03.15</table>"),
        ("ja", "<p>演題募集期間：2027年1月13日～<s>3月1日</s> 3月15日"),
        ("ja", "<p>論文投稿締切：<s>2027.03.01</s> 03.15"),
        ("en", "<p>Paper submission: <s>March 1</s> deferred March 15, 2027"),
        ("ru", "<p>Регистрация и подача текстов докладов продлена до 15 марта 2027 г."),
    ],
)
def test_the_closing_day_among_others(read, language, text):
    assert read(in_language(language, text))["paper"] == "2027-03-15"
