import { createTheme } from '@mui/material';

export const shop = {
  muted: '#9aa39a',
};

export const material = createTheme({
  palette: {
    text: { secondary: '#9e9ea8' },
    sand: { 400: '#b8a888', 500: '#9c8c6a', 600: '#7a6b4b', 700: '#5c5036' },
  },
});
