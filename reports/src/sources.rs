//! The publications that reports test or quote.

use crate::page::Source;

pub(crate) const ARTICLE: Source = Source {
    words: [
        "The article quoted here is ",
        "part 3 of a series on chess search, habr.com/ru/articles/1036214",
        " (in Russian).",
    ],
    address: Some("https://habr.com/ru/articles/1036214/"),
};

pub(crate) const CONNECT6_PAPER: Source = Source {
    words: [
        "The paper tested here is ",
        "The design of a parallel search algorithm for Connect6",
        ", by Deng Yinying and Chang Hao (in Chinese: 并行思想的六子棋博弈搜索算法設計).",
    ],
    address: None,
};
