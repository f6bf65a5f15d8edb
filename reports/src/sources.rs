//! The publications that reports test or quote.

use crate::page::Source;

pub(crate) const ARTICLE: Source = Source {
    words: [
        "The article whose figures are quoted here is ",
        "part 3 of a series on chess search, habr.com/ru/articles/1036214",
        " (in Russian).",
    ],
    address: Some("https://habr.com/ru/articles/1036214/"),
};

pub(crate) const PAPER: Source = Source {
    words: [
        "The paper whose claims are tested here is ",
        "并行思想的六子棋博弈搜索算法設計",
        " (in Chinese: the design of a parallel search for Connect6), by Deng Yinying and Chang Hao of Anhui \
         University of Finance and Economics.",
    ],
    address: None,
};
