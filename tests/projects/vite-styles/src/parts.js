import styled from 'styled-components';

export const Hint = styled.p`
  color: ${({ theme }) => theme.muted};
`;

export const Price = styled.p`
  margin: 0;
  color: #999;
`;

export const Tag = styled.p`
  color: ${(props) => props.$tint};
`;

export const Tool = styled.button`
  width: 40px;
  height: 40px;
  outline: none;
`;
