//! A child's input and its two outputs, none of which can block us.
//!
//! On Unix the caller's own thread polls them: handing each line from thread to thread costs more than all else in a fast game.

#[cfg(unix)]
pub(super) use polled::Pipes;
#[cfg(not(unix))]
pub(super) use threaded::Pipes;

const CHUNK_BYTES: usize = 16 << 10;

#[cfg(unix)]
mod polled {
    use std::io::{self, ErrorKind, PipeReader, Read, Write};
    use std::os::fd::AsFd;
    use std::process::ChildStdin;
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    pub(in crate::outside) struct Pipes {
        input: Option<ChildStdin>,
        /// What the input had no room for.
        unsent: Vec<u8>,
        /// `None` once closed.
        outputs: [Option<PipeReader>; 2],
        chunk: Vec<u8>,
    }

    impl Pipes {
        pub(in crate::outside) fn new(input: Option<ChildStdin>, outputs: [PipeReader; 2]) -> io::Result<Self> {
            input.iter().try_for_each(|input| rustix::io::ioctl_fionbio(input, true))?;
            Ok(Self { input, unsent: Vec::new(), outputs: outputs.map(Some), chunk: vec![0; super::CHUNK_BYTES] })
        }

        pub(in crate::outside) fn write(&mut self, bytes: &[u8]) {
            self.unsent.extend_from_slice(bytes);
            match self.input.as_mut().map(|input| input.write(&self.unsent)) {
                Some(Ok(count)) => drop(self.unsent.drain(..count)),
                Some(Err(error)) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                // The program has gone, which its output will show.
                _ => self.unsent.clear(),
            }
        }

        /// Waits at most `wait`, and gives `take` the number and the bytes of each output with news: none at its end.
        pub(in crate::outside) fn read(&mut self, wait: Duration, mut take: impl FnMut(usize, &[u8])) {
            let outputs = self.outputs.iter().flatten().map(|output| (output.as_fd(), PollFlags::IN));
            let input = self.input.iter().filter(|_| !self.unsent.is_empty()).map(|it| (it.as_fd(), PollFlags::OUT));
            let mut watched: Vec<_> =
                outputs.chain(input).map(|(fd, news)| PollFd::from_borrowed_fd(fd, news)).collect();
            // A signal only ends the wait early.
            let _ = poll(&mut watched, Timespec::try_from(wait).ok().as_ref());
            let mut news = watched.iter().map(|pipe| !pipe.revents().is_empty());
            let has_news = self.outputs.each_ref().map(|output| output.is_some() && news.next() == Some(true));
            if news.next() == Some(true) {
                self.write(&[]);
            }
            for (number, output) in self.outputs.iter_mut().enumerate().filter(|(number, _)| has_news[*number]) {
                let count = output.as_mut().and_then(|output| output.read(&mut self.chunk).ok()).unwrap_or(0);
                output.take_if(|_| count == 0);
                take(number, &self.chunk[..count]);
            }
        }
    }
}

#[cfg(not(unix))]
mod threaded {
    use std::io::{self, PipeReader, Read, Write};
    use std::process::ChildStdin;
    use std::sync::mpsc::{self, Receiver, Sender};
    use std::thread::Builder;
    use std::time::Duration;

    /// Chunks read ahead. Beyond them the program blocks on its pipe, which bounds our memory.
    const BACKLOG: usize = 16;

    pub(in crate::outside) struct Pipes {
        input: Sender<Vec<u8>>,
        chunks: Receiver<(usize, Vec<u8>)>,
    }

    impl Pipes {
        pub(in crate::outside) fn new(stdin: Option<ChildStdin>, outputs: [PipeReader; 2]) -> io::Result<Self> {
            let ((input, texts), (sender, chunks)) = (mpsc::channel::<Vec<u8>>(), mpsc::sync_channel(BACKLOG));
            if let Some(mut stdin) = stdin {
                Builder::new().spawn(move || texts.into_iter().try_for_each(|text| stdin.write_all(&text)))?;
            }
            for (number, mut output) in outputs.into_iter().enumerate() {
                let (sender, mut chunk) = (sender.clone(), vec![0; super::CHUNK_BYTES]);
                Builder::new().spawn(move || {
                    loop {
                        let count = output.read(&mut chunk).unwrap_or(0);
                        if sender.send((number, chunk[..count].to_vec())).is_err() || count == 0 {
                            break;
                        }
                    }
                })?;
            }
            Ok(Self { input, chunks })
        }

        pub(in crate::outside) fn write(&mut self, bytes: &[u8]) {
            // If the program has gone, its output will show that.
            let _ = self.input.send(bytes.to_vec());
        }

        pub(in crate::outside) fn read(&mut self, wait: Duration, mut take: impl FnMut(usize, &[u8])) {
            self.chunks.recv_timeout(wait).into_iter().for_each(|(number, bytes)| take(number, &bytes));
        }
    }
}
