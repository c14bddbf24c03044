# ruff: noqa: E501
import pytest

from citex_gui.reading.text import read
from citex_gui.splitting import split

# Invented works. Each list keeps to one style.
LISTS = {
    "apa": [
        "Aldermoor, T., Brisco, L. M., & Quennell, R. (2014). Sleep debt among night ferry crews. Journal of Maritime Health, 22(3), 145–162. https://doi.org/10.5555/jmh.2014.0312",
        "Bellwether, S. (1998). The grammar of street signs. Kerbside Press.",
        "de Carvalho, M., & Oyelaran, F. (2020). Trading favours in open markets. In P. Dunmore & A. Whitlock (Eds.), Handbook of informal exchange (pp. 77–101). Stallholder Books.",
        "Harbour Safety Council. (2019). Annual review of mooring accidents. https://www.example.org/reports/mooring",
        "Nakagome, Y., Ferreiro, J., Stroud, K. L., Abenov, D., Lindqvale, E., Marchetto, G., & Poole, H. (2021). Learning to read tide tables. Applied Numeracy, 9(1), 1–24.",
        "Zeller, U. (2007). Lamplighters and their unions [Doctoral dissertation]. University of Eastmere.",
    ],
    "vancouver": [
        "Ashgrave PL, Tembo R, Vuković D, et al. Early feeding after bowel surgery in older adults. Clin Recov. 2016;31(4):412-9.",
        "Okonwe B, Lindley SJ. Wound care at home. 3rd ed. Leeds: Northgate Medical; 2011.",
        "Ferrant M, Yoo HJ, Castellan AR, Dubrow E, Pike T, Sandoval N. Salt intake and sleep in shift workers: a cohort study. Occup Nutr. 2020;12(2):88-97.",
        "Regional Health Office. Guidance on heat in care homes. Bristol: The Office; 2018.",
        "Wu X, Brandvik O. Falls on icy pavements. Inj Rep. 2009;5:e114.",
    ],
    "mla": [
        "Arkwell, Joan. The Weather in Victorian Fiction. Lantern University Press, 2003.",
        "---. “Fog and the Detective.” Studies in Urban Letters, vol. 14, no. 2, 2008, pp. 33–58.",
        "Dunstable, Peter, and Mira Kohl, editors. Reading Rooms: Essays on Public Libraries. Folio House, 2015.",
        "“A Short History of the Bookmark.” The Margin, 4 May 2019, www.example.org/bookmark.",
        "Yarrow, Edith. Letters from the Salt Marsh. Translated by Colin Frey, Heron Books, 1987.",
    ],
    "computing": [
        "Lena Varnholt, Rajiv Menon, and Tomas Ekdal. Compiling spreadsheets to circuits. In Proceedings of the Symposium on Practical Compilers, pages 211–224, 2018.",
        "Wei Zhang and Olga Petrenko. Sparse rehearsal for small models. arXiv preprint arXiv:2104.99812, 2021.",
        "Donal Keane. Lazy Queues. PhD thesis, University of Northwick, 2009.",
        "Amara Diallo, Jon Prestwick, Sofia Marino, Kenji Arata, Paul Weiss, and Ines Duarte. Caches that forget. Transactions on Storage Design, 12(4):1–29, 2016.",
    ],
    "portuguese": [
        "ALVARENGA, Rita; MOURÃO, Caio. Feiras e bairros no Recife antigo. Revista de História Urbana, Recife, v. 8, n. 2, p. 45-67, jul. 2012.",
        "BRASIL. Ministério das Águas. Plano nacional de cisternas. Brasília: MA, 2015.",
        "TAVORA, Lúcia. O sertão e o rádio. 2. ed. Fortaleza: Editora Jangada, 1998.",
        "______. Vozes da seca. Fortaleza: Editora Jangada, 2004.",
    ],
    "spanish": [
        "Arrieta, M. y Solano, P. (2011). El agua y los molinos en la Castilla moderna. Revista de Historia Rural, 23(1), 15-42.",
        "Beltrán Ocaña, J. (2003). Caminos de trashumancia. Madrid: Ediciones del Páramo.",
        "Zubiría, E. (2017). La escuela de noche. En R. Lago (coord.), Educar en el campo (pp. 101-130). Bogotá: Siglo Nuevo.",
    ],
    "french": [
        "Aubrac, Hélène, « Les passeurs de la Loire », Annales du fleuve, vol. 12, n° 3, 1999, p. 211-240.",
        "Delorme, Yves, La Ville et ses lavoirs, Paris, Éditions du Quai, 2005.",
        "Marceau, Anne et Luc Tessier (dir.), Métiers disparus de la montagne, Grenoble, Presses des Alpes, 2012.",
    ],
    "german": [
        "Achterberg, Jens (2004): Die Post im Dorf. Eine Sozialgeschichte des Briefträgers. Göttingen: Federkiel.",
        "Böhringer, Ute/Kranz, Olaf (2011): Arbeit am Fluss. In: Zeitschrift für Hafenkunde 17 (2), S. 33–58.",
        "Zander, Karl (Hrsg.) (1998): Mühlen und Märkte im Mittelalter. 2. Aufl. München: Turmverlag.",
    ],
    "italian": [
        "Bertoldi A., Le saline di Cervia nel Settecento, Bologna, Il Faro, 1994.",
        "Caruso M., I mercanti del grano, in «Rivista di storia adriatica», XII (2003), pp. 45-78.",
        "Zanetti P. (a cura di), Ponti e traghetti della laguna, Venezia, Edizioni del Molo, 2010.",
    ],
    "russian": [
        "Белозёров А. Н., Тихая Е. П. Ледовый режим малых рек // Вестник гидрологии. – 2014. – Т. 18, № 2. – С. 21–35.",
        "Корнеев И. В. История речных переправ. – М.: Причал, 2006. – 312 с.",
        "Ясенева О. Л. Торговля солью на Волге: дис. ... канд. ист. наук. – Казань, 2011. – 204 с.",
    ],
    "chinese": [
        "陆景和, 宋雨棠, 韩子墨, 等. 河谷梯田的土壤侵蚀规律[J]. 山区水利研究, 2016, 28(3): 45-53.",
        "江南古镇研究会. 水乡桥梁图录[M]. 杭州: 湖滨出版社, 2009.",
        "邱明远. 城市旧巷更新中的居民参与[D]. 南京: 江渚大学, 2018.",
    ],
}


def pytest_generate_tests(metafunc):
    if "works" in metafunc.fixturenames:
        metafunc.parametrize("works", LISTS.values(), ids=LISTS)


@pytest.fixture(scope="session")
def lists():
    return LISTS


@pytest.fixture(scope="session")
def paste():
    return lambda text: split(read(text, "").lines, "paste")


@pytest.fixture(scope="session")
def texts(paste):
    return lambda text: [reference.text for reference in paste(text).references]
